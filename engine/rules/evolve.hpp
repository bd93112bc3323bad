// `evolve` in place, for callers that fold many events.
#pragma once

#include <cstddef>

#include "blackjack/game.hpp"

namespace blackjack {

void apply(State& state, const Event& event);

/// The table's share of `apply`, for callers that have no shoe.
void apply(Table& table, const Event& event);

/// A state from which to fold a game on from one of its shuffles, without the events before it.
State state_before_shoe(std::shared_ptr<const Setup> setup, const Event& shuffle);

/// The box that a player's event is about, the index there of its hand, and that hand.
inline BoxView box_of(const Table& table, const Event& event) { return table.box(event.box.value_or(1)); }
std::size_t hand_index(const Table& table, const Event& event);
inline const PlayerHand& hand_of(const Table& table, const Event& event) {
    return box_of(table, event).hands[hand_index(table, event)];
}

}  // namespace blackjack
