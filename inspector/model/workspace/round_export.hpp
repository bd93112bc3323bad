// Taking the round at the cursor out of the inspector.
#pragma once

#include <filesystem>
#include <string>

#include "inspector/model/shown/open_game.hpp"

namespace blackjack::inspector {

/// In `tests/logs` if the current folder has one.
std::filesystem::path suggested_test_file(const OpenGame& open_game);

/// Writes the round as an excerpt that `blackjack regress` runs. Throws Error rather than replace a file.
void save_as_test(const OpenGame& open_game, const std::filesystem::path& file);

/// The events as they are shown, a line each.
std::string round_as_text(OpenGame& open_game);

}  // namespace blackjack::inspector
