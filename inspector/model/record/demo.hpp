#pragma once

#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

/// A casino game by a player who errs now and then, in no file.
GameFile make_demo();

}  // namespace blackjack::inspector
