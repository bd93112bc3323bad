// Choosing one of very many files or games.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "inspector/model/questions.hpp"

namespace blackjack::inspector {

struct FilePicker {
    std::string title;
    std::filesystem::path folder;
    std::vector<std::string> recent_files;
    std::function<Next(const std::filesystem::path&)> then;
};

/// The text filters the folder's databases, logs and folders; with a slash in it, it is a path.
Question pick_file(const FilePicker& picker);

struct GamePicker {
    std::string title;
    std::vector<GameRow> games;
    GameId selected{};
    std::function<Next(GameId)> then;
    std::function<Next()> other_file{};  ///< If there is one, it is the first choice.
};

/// Newest first. The text filters by anything that a row shows.
Question pick_game(GamePicker picker);

}  // namespace blackjack::inspector
