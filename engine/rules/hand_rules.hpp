// The rules of one hand: when it ends, and what it may do until then.
#pragma once

#include <cstddef>
#include <string_view>

#include "blackjack/action.hpp"
#include "blackjack/table.hpp"

namespace blackjack {

constexpr bool opponent_draws(const Rules& rules, Total total) {
    return total.value() < rules.stand_on || (rules.hit_soft_17 && total.value() == 17 && total.soft());
}

constexpr bool is_natural(const Rules& rules, const Hand& hand, bool after_split) {
    return rules.opponent == Opponent::dealer && !after_split && hand.is_two_card_21();
}

constexpr bool has_natural(const Rules& rules, const BoxView& box) {
    return is_natural(rules, box.hands[0].cards, box.hands.size() > 1);
}

constexpr bool may_make_natural(Card up) { return up.points() == ace_points || up.points() == ten_points; }

constexpr bool is_charlie(const Rules& rules, Total total, std::size_t cards) {
    return rules.charlie > 0 && cards >= static_cast<std::size_t>(rules.charlie) && !total.bust();
}

constexpr bool is_charlie(const Rules& rules, const Hand& hand) { return is_charlie(rules, hand.total(), hand.size()); }

/// By its cards alone.
constexpr bool ends_hand(const Rules& rules, Total total, std::size_t cards) {
    return total.bust() || (rules.stand_on_21 && total.value() == best_total) || is_charlie(rules, total, cards);
}

/// An early surrender stands even if the dealer then has a natural.
constexpr bool surrender_is_early(const Rules& rules, Card up) {
    return rules.early_surrender == EarlySurrender::all ||
           (rules.early_surrender == EarlySurrender::ten && up.rank() != Rank::ace);
}

/// Where a hand is played.
struct HandSetting {
    std::size_t hands = 1;  ///< At its box.
    Card up;
};

constexpr bool is_split_ace(const Hand& cards, std::size_t hands) { return hands > 1 && cards[0].rank() == Rank::ace; }

constexpr bool takes_one_card(const Rules& rules, const Hand& cards, std::size_t hands) {
    return is_split_ace(cards, hands) && !rules.hit_split_aces;
}

/// What may be done with a hand of two or more cards. Empty once the hand has ended.
ActionSet hand_actions(const Rules& rules, const PlayerHand& hand, HandSetting setting);

/// Why an action is forbidden to a hand that has not ended; empty if it is allowed.
std::string_view obstacle(const Rules& rules, const Hand& cards, HandSetting setting, Action action);

/// Inline, because it is asked of every hand before every event.
inline bool has_ended(const Rules& rules, const PlayerHand& hand, HandSetting setting) {
    if (hand.cards.size() < 2) return false;
    if (hand.stood && rules.opponent == Opponent::dealer) return true;  // against a rival, standing is not final
    if (hand.doubled || hand.surrendered || ends_hand(rules, hand.cards.total(), hand.cards.size())) return true;
    return takes_one_card(rules, hand.cards, setting.hands) &&
           !obstacle(rules, hand.cards, setting, Action::split).empty();
}

}  // namespace blackjack
