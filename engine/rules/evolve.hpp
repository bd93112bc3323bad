// `evolve` in place, for callers that fold many events.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "blackjack/game.hpp"

namespace blackjack {

/// It takes the place of a card that is not known. It makes no natural, so as a hole card it lets the round go on.
inline constexpr Card stand_in(Rank::two, Suit::spades);

void apply(State& state, const Event& event);

/// The table's share of `apply`, for callers that have no shoe.
void apply(Table& table, const Event& event);

/// A state from which to fold a game on from one of its shuffles, without the events before it.
State state_before_shoe(std::shared_ptr<const Setup> setup, const Event& shuffle);

/// A round's events as a seeded game has them, where the face-down deal names the card that is later revealed.
std::vector<Event> with_hole_card(std::span<const Event> round);

/// The box that a player's event is about, the index there of its hand, and that hand.
inline BoxView box_of(const Table& table, const Event& event) { return table.box(event.box.value_or(1)); }
std::size_t hand_index(const Table& table, const Event& event);
inline const PlayerHand& hand_of(const Table& table, const Event& event) {
    return box_of(table, event).hands[hand_index(table, event)];
}

}  // namespace blackjack
