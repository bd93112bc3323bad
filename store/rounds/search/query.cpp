#include "store/rounds/search/query.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/text/text.hpp"
#include "store/rounds/search/terms.hpp"

namespace blackjack {
namespace {

constexpr std::size_t longest_query = 4096;

/// `key:a,b` is either.
Term either(const std::vector<Term>& choices) {
    if (choices.size() == 1) return choices.front();
    Term term = choices.front();
    if (term.on_round) {
        term.on_round = [choices](const Round& round) {
            return std::ranges::any_of(choices, [&](const Term& each) { return each.on_round(round); });
        };
    } else {
        term.on_moment = [choices](const Moment& moment) {
            return std::ranges::any_of(choices, [&](const Term& each) { return each.on_moment(moment); });
        };
    }
    return term;
}

Term parse_term(std::string_view word) {
    if (const std::string lowered = lower_case(word); lowered == "soft" || lowered == "hard")
        return make_term("hand", word);
    const std::size_t colon = std::min(word.find(':'), word.size());
    auto values = split(word.substr(std::min(colon + 1, word.size())), ",");
    if (values.empty()) values.emplace_back();
    std::vector<Term> choices;
    choices.reserve(values.size());
    for (const std::string_view value : values) choices.push_back(make_term(word.substr(0, colon), value));
    return either(choices);
}

std::vector<Moment> decisions_of(const Round& round) {
    std::vector<Moment> moments;
    Table table;
    for (const Record& record : round.records) {
        if (const auto action = action_of(record.event))
            moments.push_back({table.hands[hand_index(table, record.event)].cards.total(), action, record.event.seq});
        apply(table, record.event);
    }
    return moments;
}

}  // namespace

RoundQuery::RoundQuery(std::string_view text) {
    if (text.size() > longest_query) throw QueryError("the query is longer than the limit of 4,096 bytes", 0, 0);
    for (const std::string_view word : split(text, " \t\r\n")) {
        try {
            terms_.push_back(parse_term(word));
        } catch (const Error& error) {
            throw QueryError(fmt::format("cannot search for {}: {}", quote(word), error.what()),
                             static_cast<std::size_t>(word.data() - text.data()), word.size());
        }
    }
    if (terms_.empty()) throw QueryError("the query is empty: try outcome:lose total:16 up:T action:stand", 0, 0);
}

/// Whether the moment passes this action's term, if there is one, and every term about the hand.
bool RoundQuery::fits(const Moment& moment, const Term* action) const {
    return std::ranges::all_of(terms_, [&](const Term& term) {
        const bool applies = term.on_moment && (!term.is_about_action || &term == action);
        return !applies || term.on_moment(moment);
    });
}

std::optional<Moment> RoundQuery::match(const CheckedRound& checked) const {
    if (!checked.is_sound() || (!checked.shoe_is_sound() && std::ranges::any_of(terms_, &Term::is_about_shoe)))
        return std::nullopt;
    const Round& round = checked.sound();
    if (!std::ranges::all_of(terms_, [&](const Term& term) { return !term.on_round || term.on_round(round); }))
        return std::nullopt;
    return std::ranges::any_of(terms_, &Term::is_about_action) ? match_decisions(round) : match_last_hands(round);
}

std::optional<Moment> RoundQuery::match_last_hands(const Round& round) const {
    const auto fits_hand = [&](const Moment& moment) { return fits(moment, nullptr); };
    for (const PlayerHand& hand : round.after.table.hands) {
        const Moment last{hand.cards.total()};
        if (!fits_hand(last)) continue;
        const std::vector<Moment> decisions = decisions_of(round);
        const auto decision = std::ranges::find_if(decisions, fits_hand);
        return decision == decisions.end() ? last : *decision;
    }
    return std::nullopt;
}

std::optional<Moment> RoundQuery::match_decisions(const Round& round) const {
    const std::vector<Moment> decisions = decisions_of(round);
    auto first = decisions.end();
    for (const Term& term : terms_) {
        if (!term.is_about_action) continue;
        const auto found = std::ranges::find_if(decisions, [&](const Moment& moment) { return fits(moment, &term); });
        if (found == decisions.end()) return std::nullopt;
        first = std::min(first, found);
    }
    return *first;
}

}  // namespace blackjack
