#pragma once

#include <set>
#include <string>

#include "store/rounds/game.hpp"
#include "store/rounds/secrets.hpp"

namespace blackjack {

/// `replay --step`: a full-screen walk through a game, both ways. Gives the damage that it came across.
/// Throws Error without a terminal.
std::set<std::string> step_through(const Game& game, RoundNumber first_round, Secrets secrets);

}  // namespace blackjack
