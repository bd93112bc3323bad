#pragma once

#include "blackjack/database.hpp"

namespace blackjack {

/// `replay --step`: a full-screen walk through a game, both ways. Throws Error without a terminal.
void step_through(const Database& database, const GameSummary& game, RoundNumber first_round, bool all_cards);

}  // namespace blackjack
