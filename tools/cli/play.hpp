// What `play` does alike at a table that is dealt here and at a server's.
#pragma once

#include "cli/commands.hpp"
#include "cli/play_loop.hpp"

namespace blackjack {

/// Throws Error for flags that do not suit this game.
PlayOrders make_orders(const PlayFlags& flags, const Setup& setup);

/// Opens `--db`, has `begin` start or resume a game in it, and plays that.
Status play_in_database(const PlayFlags& flags, PlayOrders orders,
                        const std::function<std::unique_ptr<GameInPlay>(const Database&)>& begin);

// In play_at.cpp.

Status start_at_server(const PlayFlags& flags);
/// For a game that has a `player`.
Status resume_at_server(const PlayFlags& flags, GameId game, const Setup& setup);

}  // namespace blackjack
