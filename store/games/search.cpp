#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

#include "store/games/search_terms.hpp"
#include "store/games/stretches.hpp"

namespace blackjack {
namespace {

constexpr std::size_t longest_query = 4096;

template <typename Test>
Test any_of_them(const std::vector<Term>& choices, Test Term::* test) {
    if (!(choices.front().*test)) return {};
    return [choices, test](const auto&... tested) {
        return std::ranges::any_of(choices, [&](const Term& each) { return (each.*test)(tested...); });
    };
}

/// `key:a,b` is either.
Term either(const std::vector<Term>& choices) {
    Term term = choices.front();
    if (choices.size() == 1) return term;
    term.on_game = any_of_them(choices, &Term::on_game);
    term.on_hand = any_of_them(choices, &Term::on_hand);
    term.on_moment = any_of_them(choices, &Term::on_moment);
    term.is_about_pair = std::ranges::any_of(choices, &Term::is_about_pair);
    return term;
}

/// As `split`, but a separator between double quotes is none.
std::vector<std::string_view> split_outside_quotes(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    bool is_quoted = false;
    for (std::size_t start = 0, place = 0; place <= text.size(); ++place) {
        if (place < text.size() && text[place] == '"') is_quoted = !is_quoted;
        if (place < text.size() && (is_quoted || separators.find(text[place]) == std::string_view::npos)) continue;
        if (place > start) pieces.push_back(text.substr(start, place - start));
        start = place + 1;
    }
    return pieces;
}

Term parse_term(std::string_view word, Zone zone) {
    if (auto term = term_without_key(word, zone)) return std::move(*term);
    const std::size_t colon = std::min(word.find(':'), word.size());
    if (std::ranges::count(word, '"') % 2 != 0) throw Error("a quote is not closed");
    auto values = split_outside_quotes(word.substr(std::min(colon + 1, word.size())), ",");
    if (values.empty()) values.emplace_back();
    std::vector<Term> choices;
    choices.reserve(values.size());
    for (const std::string_view value : values)
        choices.push_back(make_term(word.substr(0, colon), replace_all(std::string(value), "\"", ""), zone));
    return either(choices);
}

/// A hand that came of a split shares all that was decided up to that split.
std::vector<Moment> decisions_of(const Round& round, BoxNumber box, const PlayerHand& last) {
    std::vector<std::vector<Moment>> by_number(1);
    Table table;
    for (const Record& record : round.records) {
        const Event& event = record.event;
        if (const auto action = action_of(event); action && event.box.value_or(1) == box) {
            const PlayerHand& hand = hand_of(table, event);
            std::vector<Moment>& so_far = by_number.at(static_cast<std::size_t>(hand.number - 1));
            so_far.push_back({hand.cards.total(), action, event.seq, box, is_pair(round.after.rules(), hand.cards)});
            if (action == Action::split) by_number.push_back(std::vector(so_far));
        }
        apply(table, record.event);
    }
    return by_number.at(static_cast<std::size_t>(last.number - 1));
}

void add_grades(std::vector<Moment>& decisions, const std::vector<Grade>& grades) {
    for (Moment& decision : decisions) {
        const auto grade = std::ranges::find(grades, decision.seq, &Grade::seq);
        if (grade != grades.end()) decision.grade = std::make_shared<const Grade>(*grade);
    }
}

using Terms = std::span<const Term>;

bool any(Terms terms, bool Term::* flag) { return std::ranges::any_of(terms, flag); }

/// Whether the moment passes this action's term, if there is one, and every term about the hand and its grade so far.
bool fits(Terms terms, const Moment& moment, const Term* action) {
    return std::ranges::all_of(terms, [&](const Term& term) {
        const bool applies =
            term.on_moment && (!term.is_about_action || &term == action) && (!term.is_about_grade || moment.grade);
        return !applies || term.on_moment(moment);
    });
}

std::optional<Moment> match_decisions(Terms terms, const std::vector<Moment>& decisions) {
    const auto first_that_fits = [&](const Term* action) {
        return std::ranges::find_if(decisions, [&](const Moment& moment) { return fits(terms, moment, action); });
    };
    auto first = any(terms, &Term::is_about_action) ? decisions.end() : first_that_fits(nullptr);
    for (const Term& term : terms) {
        if (!term.is_about_action) continue;
        const auto found = first_that_fits(&term);
        if (found == decisions.end()) return std::nullopt;
        first = std::min(first, found);
    }
    return first == decisions.end() ? std::nullopt : std::optional(*first);
}

std::optional<Moment> match_ending(Terms terms, const Round& round, const TableBox& box, const PlayerHand& hand) {
    const Moment last{
        .total = hand.cards.total(), .box = box.number, .is_pair = is_pair(round.after.rules(), hand.cards)};
    if (!fits(terms, last, nullptr)) return std::nullopt;
    return match_decisions(terms, decisions_of(round, box.number, hand)).value_or(last);
}

std::optional<Moment> match_hand(Terms terms, const Round& round, const TableBox& box, const PlayerHand& hand,
                                 RoundGrader& grader) {
    if (!std::ranges::all_of(terms, [&](const Term& term) { return !term.on_hand || term.on_hand(round, box, hand); }))
        return std::nullopt;
    const bool needs_decision = any(terms, &Term::is_about_action) || any(terms, &Term::is_about_grade);
    if (!needs_decision && !any(terms, &Term::is_about_pair)) return match_ending(terms, round, box, hand);
    std::vector<Moment> decisions = decisions_of(round, box.number, hand);
    auto match = match_decisions(terms, decisions);
    if (!match) return needs_decision ? std::nullopt : match_ending(terms, round, box, hand);
    if (!any(terms, &Term::is_about_grade)) return match;

    // Grading is slow, so it waits until all the other terms hold.
    add_grades(decisions, grader.grades(round.before, round.events()));
    std::erase_if(decisions, [](const Moment& decision) { return !decision.grade; });
    match = match_decisions(terms, decisions);
    if (match) match->grade = std::make_shared<const Grade>(grader.explained(*match->grade));
    return match;
}

Match match_of(GameId game, const CheckedRound& checked, const Moment& moment) {
    const Round& round = checked.sound();
    const Table& table = round.after.table;
    return {game,
            round.number,
            round.started(),
            checked.shoe_is_sound() ? std::optional(round.after.shoe.number) : std::nullopt,
            moment,
            table.box(moment.box),
            table.dealer_showing(),
            round.action_letters(moment.box),
            table.box_count > 1,
            round.finished(),
            !round.after.setup->stacked.empty(),
            checked.awaits_disclosure(),
            round.after.setup->label};
}

}  // namespace

RoundQuery::RoundQuery(std::string_view text, Zone zone) {
    if (text.size() > longest_query) throw QueryError("the query is longer than the limit of 4,096 bytes", 0, 0);
    std::vector<Term> terms;
    for (std::string_view word : split_outside_quotes(text, " \t\r\n")) {
        constexpr std::string_view before_a_receipt = "receipt:";  // as `play` prints it
        if (lower_case(word).starts_with(before_a_receipt)) word.remove_prefix(before_a_receipt.size());
        try {
            if (!word.empty()) terms.push_back(parse_term(word, zone));
        } catch (const Error& error) {
            throw QueryError(fmt::format("cannot search for {}: {}", quote(word), error.what()),
                             static_cast<std::size_t>(word.data() - text.data()), word.size());
        }
    }
    if (terms.empty()) throw QueryError("the query is empty: try outcome:lose total:16 up:T action:stand", 0, 0);
    terms_ = std::make_shared<const std::vector<Term>>(std::move(terms));
}

std::vector<GameId> RoundQuery::games_among(const GameFile& file, std::span<const GameId> games) const {
    std::vector<GameId> kept;
    std::ranges::copy_if(games, std::back_inserter(kept), [&](GameId game) {
        return std::ranges::all_of(*terms_,
                                   [&](const Term& term) { return !term.on_game || term.on_game(file, game); });
    });
    return kept;
}

std::vector<Moment> RoundQuery::matches(const CheckedRound& checked, RoundGrader& grader) const {
    if (!checked.is_sound() || (!checked.shoe_is_sound() && any(*terms_, &Term::is_about_shoe))) return {};
    const Round& round = checked.sound();
    std::vector<Moment> found;
    for (const TableBox& box : round.after.table.boxes) {
        for (const PlayerHand& hand : box.hands) {
            auto moment = match_hand(*terms_, round, box, hand, grader);
            if (!moment) continue;
            found.push_back(std::move(*moment));
            break;
        }
    }
    return found;
}

void search(const GameFile& file, const std::vector<GameId>& games, const RoundQuery& query, const Yardstick& yardstick,
            const Watch& watch, const std::function<void(std::span<const Found>)>& take) {
    constexpr Seq events_in_a_stretch = 30'000;
    const auto search_stretch = [&](const Stretch& stretch) {
        std::vector<Found> found;
        RoundGrader grader(yardstick);
        for_each_round(file, stretch, watch, [&](GameId game, const CheckedRound& round) {
            if (!round.is_sound()) found.emplace_back(round.damage());
            for (const Moment& moment : query.matches(round, grader)) found.emplace_back(match_of(game, round, moment));
        });
        return found;
    };
    work_through(file, query.games_among(file, games), events_in_a_stretch, search_stretch, take);
}

}  // namespace blackjack
