#include "engine/checking/foreign_box.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/wording/narration.hpp"

namespace blackjack {

Action ForeignBox::next_action(ActionSet legal) {
    const bool recorded = actions_used_ < record_.actions.size();
    if (legal.contains(Action::decline) && !(recorded && legal.contains(record_.actions[actions_used_]))) {
        return Action::decline;  // few programs record a refused insurance
    }
    if (recorded) return record_.actions[actions_used_++];
    return record_.actions.empty() ? inferred_action() : Action::stand;
}

Action ForeignBox::inferred_action() const {
    if (hands_missing()) return Action::split;
    const std::size_t index = whose_turn(rules_, table_).value_or(Turn{}).hand;
    const Hand& hand = box().hands[index].cards;
    if (hand.size() >= record_.player[index].size())
        return surrender_explains_it(hand) ? Action::surrender : Action::stand;
    // A bust ends a duel, so the player must have stood until the rival's last card.
    const bool busts = hand.total().plus(points(record_.player[index][hand.size()].rank)).bust();
    const bool waits = rules_.opponent == Opponent::rival && busts &&
                       record_.dealer.size() > table_.dealer.size() + 1 &&
                       opponent_draws(rules_, table_.dealer.total());
    return waits ? Action::stand : Action::hit;
}

/// A loss that standing does not explain, where the player could surrender and the dealer did not draw for this box.
bool ForeignBox::surrender_explains_it(const Hand& hand) const {
    if (!legal_actions(rules_, table_).contains(Action::surrender) || record_.outcomes != std::vector{Outcome::lose})
        return false;
    Hand dealer;
    for (const CardPattern& card : record_.dealer) dealer.add(as_card(card));
    const bool is_finished = dealer.size() >= 2 && !opponent_draws(rules_, dealer.total());
    if (is_finished && showdown(hand.total(), dealer.total(), one_chip).outcome == Outcome::lose) return false;
    return dealer.size() <= 2 || table_.total_stake() > box().stake;
}

bool ForeignBox::splits_next() const {
    const auto rest = std::span(record_.actions).subspan(actions_used_);
    const auto next =
        std::ranges::find_if(rest, [](Action action) { return action != Action::insure && action != Action::decline; });
    return hands_missing() && (record_.actions.empty() || (next != rest.end() && *next == Action::split));
}

Card ForeignBox::next_card(const Event& event) const {
    const std::size_t index = hand_index(table_, event);
    const std::size_t held = box().hands[index].cards.size();
    // The card that made a pair is listed as the first of a later hand.
    if (held == 1 && splits_next()) return as_card(record_.player[box().hands.size()].front());
    if (index >= record_.player.size()) throw Error("the player split, but the hands are not listed apart with '|'");
    if (held >= record_.player[index].size()) throw Error("the player has too few cards for this play");
    return as_card(record_.player[index][held]);
}

bool ForeignBox::has_play_left() const {
    if (hands_missing() || actions_used_ < record_.actions.size()) return true;
    for (std::size_t index = 0; index < box().hands.size(); ++index) {
        if (box().hands[index].cards.size() < record_.player[index].size()) return true;
    }
    return false;
}

void ForeignBox::require_outcomes() const {
    const bool one_each = record_.outcomes.size() == box().hands.size();
    if (!one_each && record_.outcomes.size() != 1) throw Error("there must be one outcome, or one for each hand");
    for (std::size_t index = 0; index < record_.outcomes.size(); ++index) {
        const PlayerHand& hand = box().hands[index];
        const Outcome expected = one_each ? hand.result->outcome : outcome_of(box().net());
        if (record_.outcomes[index] == expected) continue;
        const std::string why =
            one_each ? fmt::format("{} against {}", player_standing_text(rules_, hand.cards, box().is_split()),
                                   record_.dealer.size() < 2 ? "any hand" : standing_text(rules_, table_.dealer))
                     : "over all hands";
        throw Error(fmt::format("wrong outcome: recorded {}, expected {} ({})", name(record_.outcomes[index]),
                                name(expected), why));
    }
}

}  // namespace blackjack
