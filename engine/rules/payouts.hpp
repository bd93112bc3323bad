// What each bet wins or loses.
#pragma once

#include <cstddef>

#include "blackjack/table.hpp"

namespace blackjack {

constexpr Money stake_of(const PlayerHand& hand, Money first_stake) { return first_stake * (hand.doubled ? 2 : 1); }

/// Who wins when there is no natural and no surrender.
constexpr Settlement showdown(Total player, Total opponent, Money stake) {
    if (player.bust() && opponent.bust()) return {Outcome::push, Reason::both_bust, {}};
    if (player.bust()) return {Outcome::lose, Reason::player_bust, -stake};
    if (opponent.bust()) return {Outcome::win, Reason::dealer_bust, stake};
    if (player.value() == opponent.value()) return {Outcome::push, Reason::totals, {}};
    if (player.value() > opponent.value()) return {Outcome::win, Reason::totals, stake};
    return {Outcome::lose, Reason::totals, -stake};
}

Money natural_winnings(const Rules& rules, Money stake);
constexpr Money surrender_net(Money stake) { return -stake / 2; }
constexpr Money insurance_net(Money stake, bool dealer_natural) { return dealer_natural ? stake : -stake / 2; }

/// Whether a dealer's natural would take only the box's first stake, though more has been put up.
bool has_spared_bets(const Rules& rules, const BoxView& box);

/// Of the hand at this index, once the dealer has finished.
Settlement settlement(const Rules& rules, const BoxView& box, std::size_t index, const Hand& dealer);
Settlement insurance_settlement(const Rules& rules, const BoxView& box, const Hand& dealer);

}  // namespace blackjack
