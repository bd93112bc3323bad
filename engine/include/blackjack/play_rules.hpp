// The course of a round. With the rules of a hand and the payouts, these are all the rules of play, each written once.
// They know the table but not the shoe, so `decide`, the odds, the simulator and the checker of other programs' hands
// all share them.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "engine/rules/hand_rules.hpp"
#include "engine/rules/payouts.hpp"

namespace blackjack {

/// A new shoe is taken before a round once this many cards have left the old one.
constexpr std::size_t cut_position(const Rules& rules) {
    return static_cast<std::size_t>(rules.decks * deck_size * rules.penetration / 100);
}

struct Turn {
    BoxNumber box = 1;
    std::size_t hand = 0;  ///< Its index at that box.
    bool is_about_insurance = false;
};

/// Once the cards are dealt: the box that is to answer the offer of insurance, or else the hand that is being played.
std::optional<Turn> whose_turn(const Rules& rules, const Table& table);

/// Whether some hand has yet to meet the dealer's: it is not bust, surrendered, a natural or a Charlie.
bool has_live_hand(const Rules& rules, const Table& table);

/// What the rules make happen next, still without its place in the game or a card from the shoe.
/// Nothing if it is a player's turn or no round is open.
std::optional<Event> forced_event(const Rules& rules, const Table& table);

/// Empty unless it is a player's turn.
ActionSet legal_actions(const Rules& rules, const Table& table);

/// Why an action that is not legal now is not.
std::string_view why_not(const Rules& rules, const Table& table, Action action);

/// The event that records a legal action, still without its place in the game or a card from the shoe.
Event chosen_event(const Rules& rules, const Table& table, Action action);

}  // namespace blackjack
