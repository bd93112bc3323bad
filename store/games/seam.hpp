// A place between two rounds from which a stored game can be read on. All before it is taken on trust.
#pragma once

#include <blackjack/database.hpp>
#include <blackjack/state.hpp>

namespace blackjack {

struct Seam {
    State state;
    Checkpoint checkpoint;
};

/// `bare` knows its setup and its place, and is given what the earlier rounds have left behind.
Seam seam_at(const Database& database, GameId game, State bare);

}  // namespace blackjack
