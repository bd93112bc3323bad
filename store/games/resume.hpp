// Where a stored game stands, for a `Recorder` to go on from.
#pragma once

#include <blackjack/recorder.hpp>

#include "store/record/seal.hpp"

namespace blackjack {

struct Position {
    State state{};
    Sealer sealer{};
};

/// With the house's secrets, in a fair game. It throws as `Recorder::resume` does.
Position resumed_position(const Database& database, GameId id, const std::optional<HouseKey>& key);

}  // namespace blackjack
