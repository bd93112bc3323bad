// The statistics of a file's games, read on every core.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <blackjack/statistics.hpp>
#include "store/rounds/game_file.hpp"

namespace blackjack {

struct GameStats {
    GameId game{};
    Figures figures{};            ///< Of the finished rounds, but for damaged ones and the rest of their shoes.
    std::string damage{};         ///< The first.
    bool repeats_a_seed = false;  ///< An earlier game has the same cards.
};

struct Stats {
    std::vector<GameStats> games;
    Conclusion conclusion;

    /// A sentence for each thing that the tests left out.
    std::vector<std::string> omissions() const;
};

/// `watch` is given the share of the work that is done and the games that are, and says whether to go on.
/// There is no result if it says no.
std::optional<Stats> gather_stats(const GameFile& file, const std::vector<GameId>& games, const Yardstick& yardstick,
                                  const std::function<bool(double, const std::vector<GameStats>&)>& watch);

}  // namespace blackjack
