// Taking the round at the cursor out of the inspector.
#pragma once

#include <filesystem>
#include <string>

#include "inspector/model/open_game.hpp"

namespace blackjack::inspector {

/// In `tests/logs` if the current folder has one.
std::filesystem::path suggested_test_file(const OpenGame& open_game);

/// The round on the table, be it recorded or a what-if, as a log that `blackjack regress` runs.
/// Throws Error if it is unfinished or damaged.
std::string round_as_test(const OpenGame& open_game);
/// Throws Error rather than replace a file.
void save_as_test(const OpenGame& open_game, const std::filesystem::path& file);

/// The page that `blackjack report` writes, for one round or else the whole game. It replaces no file either.
std::filesystem::path suggested_report_file(const OpenGame& open_game, std::optional<RoundNumber> round);
void save_report(const OpenGame& open_game, std::optional<RoundNumber> round, Sight sight,
                 const std::filesystem::path& file);

/// Its place and time, its events as they are shown, its faults and its receipt.
std::string round_as_text(OpenGame& open_game);

}  // namespace blackjack::inspector
