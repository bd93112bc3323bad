#include "store/games/search_terms.hpp"

#include <cctype>
#include <limits>

#include <blackjack/notation.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

struct Range {
    std::int64_t first = std::numeric_limits<std::int64_t>::min();
    std::int64_t last = std::numeric_limits<std::int64_t>::max();

    bool holds(std::int64_t value) const { return value >= first && value <= last; }
};

Range number_span(std::string_view text) {
    const auto number = parse_integer(text);
    if (!number) throw Error("expected a number or a range, such as 16, 12..16 or >=17");
    return {*number, *number};
}

/// A time may stop at any part, and then covers the whole year, month, day, hour or minute.
Range time_span(std::string_view text) {
    std::string given = upper_case(text);
    if (given.ends_with('Z')) given.pop_back();
    const auto completed = [&](std::string_view rest) {
        return parse_time(given + std::string(rest.substr(std::min(given.size(), rest.size()))));
    };
    constexpr std::string_view earliest = "0000-01-01T00:00:00Z";
    const bool ends_with_whole_part = given.size() < earliest.size() && std::isdigit(earliest[given.size()]) == 0;
    const auto first = ends_with_whole_part ? completed(earliest) : std::nullopt;
    for (int last_day = 31; first && last_day >= 28; --last_day) {
        if (const auto last = completed(fmt::format("0000-12-{}T23:59:59Z", last_day))) {
            return {first->time_since_epoch().count(), last->time_since_epoch().count()};
        }
    }
    throw Error("expected a time in UTC or a range, such as 2025-03, >=2025-03-01T18:30 or, on any date, 18:25..18:35");
}

/// In seconds from midnight, which are those of the first day of 1970.
Range clock_span(std::string_view text) {
    const bool lacks_a_zero = text.find(':') == 1;
    return time_span(fmt::format("1970-01-01T{}{}", lacks_a_zero ? "0" : "", text));
}

Range ends_of(std::string_view text, Range (*span)(std::string_view)) {
    const Range all;
    if (text.starts_with(">=")) return {span(text.substr(2)).first, all.last};
    if (text.starts_with("<=")) return {all.first, span(text.substr(2)).last};
    if (text.starts_with('>')) return {std::min(span(text.substr(1)).last, all.last - 1) + 1, all.last};
    if (text.starts_with('<')) return {all.first, std::max(span(text.substr(1)).first, all.first + 1) - 1};

    const std::size_t gap = text.find("..");
    if (gap == std::string_view::npos) return span(text);
    const std::string_view from = text.substr(0, gap);
    const std::string_view to = text.substr(gap + 2);
    return {from.empty() && !to.empty() ? all.first : span(from).first, to.empty() ? all.last : span(to).last};
}

Range parse_range(std::string_view text, Range (*span)(std::string_view)) {
    const Range range = ends_of(text, span);
    if (range.first > range.last) throw Error("the range runs backwards");
    return range;
}

/// Between two numbers a hyphen does as well as two dots.
Range number_range(std::string_view text) {
    std::string dotted(text);
    const std::size_t hyphen = dotted.find('-', 1);
    if (hyphen != std::string::npos && std::isdigit(static_cast<unsigned char>(dotted[hyphen - 1])) != 0)
        dotted.replace(hyphen, 1, "..");
    return parse_range(dotted, number_span);
}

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
    const auto severity = from_name<Severity>(lower_case(value));
    if (!severity && lower_case(value) != "any") throw Error("expected slight, real, gross, any or none");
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

/// A range that runs backwards goes through midnight.
Term clock_term(std::string_view value) {
    return {.on_hand = [range = ends_of(value, clock_span)](const Round& round, const TableBox&, const PlayerHand&) {
        const auto second = (round.started() - std::chrono::floor<std::chrono::days>(round.started())).count();
        return range.first > range.last ? second >= range.first || second <= range.last : range.holds(second);
    }};
}

Term time_term(std::string_view value) {
    const bool has_no_date = value.find(':') != std::string_view::npos && value.find('-') == std::string_view::npos;
    if (has_no_date) return clock_term(value);
    return on_number(parse_range(value, time_span),
                     [](const Round& round) { return round.started().time_since_epoch().count(); });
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
                                          {"box", box_term},
                                          {"shoe", shoe_term},
                                          {"round", round_term},
                                          {"time", time_term},
                                          {"label", label_term}});

}  // namespace

Term make_term(std::string_view key, std::string_view value) {
    std::vector<std::string_view> known;
    for (const Key& candidate : keys) {
        if (candidate.name == lower_case(key)) return candidate.make(value);
        known.push_back(candidate.name);
    }
    throw Error("expected key:value, where the key is " + one_of(known));
}

}  // namespace blackjack
