#include "store/games/search_terms.hpp"

#include <cctype>

#include <blackjack/notation.hpp>

#include "store/games/search_ranges.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

template <Named Enum>
Enum required(std::optional<Enum> value) {
    if (!value) throw Error("expected " + one_of(Names<Enum>::all));
    return *value;
}

CardPattern one_card(std::string_view text) {
    const auto cards = parse_cards(text);
    if (cards.size() != 1) throw Error("expected one card, such as A, T or QH");
    return cards.front();
}

template <typename Test>
Term on_results(Test test) {
    return {.on_hand = [test](const Round&, const TableBox&, const PlayerHand& hand) {
        return hand.result && test(*hand.result);
    }};
}

template <typename Measure>
Term on_number(Range range, Measure measure) {
    return {
        .on_hand = [=](const Round& round, const TableBox&, const PlayerHand&) { return range.holds(measure(round)); }};
}

Term outcome_term(std::string_view value) {
    return on_results(
        [outcome = required(parse_outcome(value))](const Settlement& result) { return result.outcome == outcome; });
}

Term reason_term(std::string_view value) {
    const Reason reason = required(from_name<Reason>(as_identifier(value)));
    if (reason == Reason::insurance)
        return {.on_hand = [](const Round&, const TableBox& box, const PlayerHand&) {
            return box.insurance_result.has_value();
        }};
    return on_results([reason](const Settlement& result) { return result.reason == reason; });
}

Term total_term(std::string_view value) {
    return {
        .on_moment = [range = number_range(value)](const Moment& moment) { return range.holds(moment.total.value()); }};
}

Term hand_term(std::string_view value) {
    const std::string word = lower_case(value);
    if (word == "pair")
        return {.on_moment = [](const Moment& moment) { return moment.is_pair; }, .is_about_pair = true};
    if (word != "soft" && word != "hard") throw Error("expected soft, hard or pair");
    return {.on_moment = [soft = word == "soft"](const Moment& moment) { return moment.total.soft() == soft; }};
}

Term action_term(std::string_view value) {
    if (lower_case(value) == "any") return {.on_moment = [](const Moment&) { return true; }, .is_about_action = true};
    return {
        .on_moment = [action = required(parse_action(value))](const Moment& moment) { return moment.action == action; },
        .is_about_action = true};
}

Term mistake_term(std::string_view value) {
    const std::string word = lower_case(value);
    auto severity = from_name<Severity>(word);
    for (const Severity each : worst_first) {
        if (word == size_text(each)) severity = each;
    }
    if (!severity && word != "any") throw Error("expected small, medium, big, any or none");
    const auto test = [severity](const Moment& moment) {
        return severity ? moment.grade->severity() == severity : moment.grade->is_mistake();
    };
    return {.on_moment = test, .is_about_shoe = true, .is_about_grade = true};
}

Term up_term(std::string_view value) {
    const CardPattern card = one_card(value);
    const bool any_ten = card.rank == Rank::ten && !card.suit;
    return {.on_hand = [=](const Round& round, const TableBox&, const PlayerHand&) {
        const Hand& dealer = round.after.table.dealer;
        return !dealer.empty() && (any_ten ? dealer[0].points() == ten_points : card.matches(dealer[0]));
    }};
}

Term card_term(std::string_view value) {
    return {.on_hand = [card = one_card(value)](const Round& round, const TableBox& box, const PlayerHand&) {
        return std::ranges::any_of(round.records, [&](const Record& record) {
            const Event& event = record.event;
            return event.card && !event.face_down && event.box.value_or(box.number) == box.number &&
                   card.matches(*event.card);
        });
    }};
}

Term box_term(std::string_view value) {
    return {.on_hand = [range = number_range(value)](const Round&, const TableBox& box, const PlayerHand&) {
        return range.holds(box.number);
    }};
}

Term dealer_term(std::string_view value) {
    return on_number(number_range(value),
                     [](const Round& round) { return round.after.table.dealer_showing().total().value(); });
}

Term shoe_term(std::string_view value) {
    Term term = on_number(number_range(value), [](const Round& round) { return round.after.shoe.number; });
    term.is_about_shoe = true;
    return term;
}

Term round_term(std::string_view value) {
    return on_number(number_range(value), [](const Round& round) { return round.number; });
}

Term bet_term(std::string_view value) {
    return {.on_hand = [range = chips_range(value)](const Round&, const TableBox& box, const PlayerHand&) {
        return range.holds(box.stake.hundredths);
    }};
}

Term net_term(std::string_view value) {
    return {.on_hand = [range = chips_range(value)](const Round& round, const TableBox& box, const PlayerHand&) {
        return round.finished() && range.holds(box.net().hundredths);
    }};
}

/// By itself, or in a link to the game.
std::optional<Salt> game_id_in(std::string_view text) {
    for (const std::string_view part : split(text, "/=&")) {
        if (const auto id = from_hex<Salt>(lower_case(part))) return id;
    }
    return std::nullopt;
}

Term game_term(std::string_view value) {
    if (const auto id = game_id_in(value)) {
        return {.on_game = [id](const GameFile& file, GameId game) {
            const auto setup = event_at_or_before(file.database(), game, 1).value_or(Event{}).setup;
            return setup && setup->house && setup->house->salt == id;
        }};
    }
    return {
        .on_game = [range = number_range(value)](const GameFile&, GameId game) { return range.holds(number(game)); }};
}

/// One from before the first deal belongs to no round, and so stands for its game.
Term receipt_term(const Receipt& receipt) {
    const auto is_of_game = [=](const GameFile& file, GameId game) { return has_seal(file.database(), game, receipt); };
    const auto is_of_round = [=](const Round& round, const TableBox&, const PlayerHand&) {
        return receipt.seq == 1 || round.holds(receipt);
    };
    return {.on_game = is_of_game, .on_hand = is_of_round};
}

/// Whole words of it, in any case, so that "ann" finds "Ann, table 3" but not "Anna".
Term label_term(std::string_view value) {
    if (value.empty()) throw Error(R"(expected a word of a game's label, or several in quotes, as in label:"table 3")");
    return {.on_hand = [wanted = lower_case(value)](const Round& round, const TableBox&, const PlayerHand&) {
        const std::string label = lower_case(round.after.setup->label);
        const auto is_inside_word = [&](std::size_t gap) {
            const auto is_of_word = [](unsigned char letter) { return std::isalnum(letter) != 0; };
            return gap > 0 && gap < label.size() && is_of_word(static_cast<unsigned char>(label[gap - 1])) &&
                   is_of_word(static_cast<unsigned char>(label[gap]));
        };
        for (std::size_t at = label.find(wanted); at != std::string::npos; at = label.find(wanted, at + 1)) {
            if (!is_inside_word(at) && !is_inside_word(at + wanted.size())) return true;
        }
        return false;
    }};
}

struct Key {
    std::string_view name;
    Term (*make)(std::string_view value);
};

constexpr auto keys = std::to_array<Key>({{"outcome", outcome_term},
                                          {"reason", reason_term},
                                          {"total", total_term},
                                          {"hand", hand_term},
                                          {"action", action_term},
                                          {"mistake", mistake_term},
                                          {"up", up_term},
                                          {"dealer", dealer_term},
                                          {"card", card_term},
                                          {"bet", bet_term},
                                          {"net", net_term},
                                          {"box", box_term},
                                          {"shoe", shoe_term},
                                          {"round", round_term},
                                          {"game", game_term},
                                          {"label", label_term}});

}  // namespace

Term make_term(std::string_view key, std::string_view value, Zone zone) {
    if (lower_case(key) == "time") return time_term(value, zone);
    std::vector<std::string_view> known;
    for (const Key& candidate : keys) {
        if (candidate.name == lower_case(key)) return candidate.make(value);
        known.push_back(candidate.name);
    }
    known.emplace_back("time");
    throw Error("expected a date, a receipt, a game's id, or key:value, where the key is " + one_of(known));
}

std::optional<Term> term_without_key(std::string_view word, Zone zone) {
    if (is_among(lower_case(word), "soft hard pair")) return hand_term(word);
    if (lower_case(word) == "mistake") return mistake_term("any");
    if (game_id_in(word) && (word.find(':') == std::string_view::npos || word.starts_with("http")))
        return game_term(word);
    const auto parts = split(word, ":");
    const bool is_like_a_seal =
        parts.size() > 1 && (parts[1].size() > 12 || parts[1].find_first_of("abcdef") != std::string_view::npos);
    if (is_like_a_seal && parse_integer(parts[0])) return receipt_term(parse_receipt(word));
    return looks_like_a_time(word) ? std::optional(time_term(word, zone)) : std::nullopt;
}

}  // namespace blackjack
