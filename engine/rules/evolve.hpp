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

/// The index in `table.hands` of the hand that a player's event is about.
std::size_t hand_index(const Table& table, const Event& event);

}  // namespace blackjack
