// The rules of play, each written once. They know the table but not the shoe, so `decide`, the odds, the simulator
// and the checker of other programs' hands all share them.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "blackjack/action.hpp"
#include "blackjack/table.hpp"

namespace blackjack {

/// A new shoe is taken before a round once this many cards have left the old one.
constexpr std::size_t cut_position(const Rules& rules) {
    return static_cast<std::size_t>(rules.decks * deck_size * rules.penetration / 100);
}

constexpr bool opponent_draws(const Rules& rules, Total total) {
    return total.value() < rules.stand_on || (rules.hit_soft_17 && total.value() == 17 && total.soft());
}

constexpr bool ends_hand(const Rules& rules, Total total) {
    return total.bust() || (rules.stand_on_21 && total.value() == best_total);
}

constexpr bool is_natural(const Rules& rules, const Hand& hand, bool after_split) {
    return rules.opponent == Opponent::dealer && !after_split && hand.is_two_card_21();
}

/// Whether the hand has yet to meet the dealer's.
constexpr bool is_live(const PlayerHand& hand) { return !hand.surrendered && !hand.cards.total().bust(); }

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

/// What may be done with a hand of two or more cards, one of `hands`. Empty once the hand has ended.
ActionSet hand_actions(const Rules& rules, const PlayerHand& hand, std::size_t hands);

/// The index of the hand being played, if any still is.
std::optional<std::size_t> active_hand(const Rules& rules, const Table& table);

/// Once the player has finished: whether the dealer goes on to draw and stand.
bool dealer_must_play(const Rules& rules, const Table& table);

/// What the rules make happen next, still without its place in the game or a card from the shoe.
/// Nothing if it is the player's turn or no round is open.
std::optional<Event> forced_event(const Rules& rules, const Table& table);

/// Empty unless it is the player's turn.
ActionSet legal_actions(const Rules& rules, const Table& table);

/// Why an action that is not legal now is not.
std::string_view why_not(const Rules& rules, const Table& table, Action action);

/// The event that records a legal action, still without its place in the game or a card from the shoe.
Event chosen_event(const Rules& rules, const Table& table, Action action);

}  // namespace blackjack
