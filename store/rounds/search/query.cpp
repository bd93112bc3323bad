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
    if (term.on_box) {
        term.on_box = [choices](const Round& round, const BoxView& box) {
            return std::ranges::any_of(choices, [&](const Term& each) { return each.on_box(round, box); });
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

std::vector<Moment> decisions_of(const Round& round, BoxNumber box) {
    std::vector<Moment> moments;
    Table table;
    for (const Record& record : round.records) {
        const Event& event = record.event;
        if (const auto action = action_of(event); action && event.box.value_or(1) == box)
            moments.push_back({hand_of(table, event).cards.total(), action, event.seq, box});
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

std::vector<Moment> RoundQuery::matches(const CheckedRound& checked) const {
    if (!checked.is_sound() || (!checked.shoe_is_sound() && std::ranges::any_of(terms_, &Term::is_about_shoe)))
        return {};
    const Round& round = checked.sound();
    const bool is_about_action = std::ranges::any_of(terms_, &Term::is_about_action);
    std::vector<Moment> found;
    for (const BoxView box : round.after.table.staked_boxes()) {
        if (!std::ranges::all_of(terms_, [&](const Term& term) { return !term.on_box || term.on_box(round, box); }))
            continue;
        if (const auto moment = is_about_action ? match_decisions(round, box) : match_last_hands(round, box))
            found.push_back(*moment);
    }
    return found;
}

std::optional<Moment> RoundQuery::match_last_hands(const Round& round, const BoxView& box) const {
    const auto fits_hand = [&](const Moment& moment) { return fits(moment, nullptr); };
    for (const PlayerHand& hand : box.hands) {
        const Moment last{.total = hand.cards.total(), .box = box.number};
        if (!fits_hand(last)) continue;
        const std::vector<Moment> decisions = decisions_of(round, box.number);
        const auto decision = std::ranges::find_if(decisions, fits_hand);
        return decision == decisions.end() ? last : *decision;
    }
    return std::nullopt;
}

std::optional<Moment> RoundQuery::match_decisions(const Round& round, const BoxView& box) const {
    const std::vector<Moment> decisions = decisions_of(round, box.number);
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
