// A file's games cut into pieces of work that threads can take side by side.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "store/rounds/game_file.hpp"

namespace blackjack {

/// Many short games whole, or the rounds of one long game that begin in a range of its events.
struct Stretch {
    struct Part {
        Game game;
        Seq first;
        Seq last;
    };

    std::vector<std::pair<GameId, Seq>> games{};  ///< Each with its last event.
    std::optional<Part> part{};
};

/// Gives stretches of about this many events, in order.
void for_each_stretch(const GameFile& file, const std::vector<GameId>& games, Seq events,
                      const std::function<void(Stretch)>& take);

/// Reads through a connection of its own, so any thread may call it.
void for_each_round(const GameFile& file, const Stretch& stretch,
                    const std::function<void(GameId, const CheckedRound&)>& visit);

}  // namespace blackjack
