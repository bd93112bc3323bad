// What the statistics pane lists: each finding, and then each test that has none.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inspector/model/open_file.hpp"

namespace blackjack::inspector {

struct ShownFinding {
    Test test{};
    Answer answer{};
    std::optional<GameId> game;
    double p = 1;
    const Suspicion* what = nullptr;  ///< It lives until the file's next `collect`.

    /// "Game 7: hole card"
    std::string title() const;
    /// How it bears on the test's question, in whole sentences.
    std::string explanation() const;
};

/// Empty until the statistics are done.
std::vector<ShownFinding> show_findings(const OpenFile& open_file);

}  // namespace blackjack::inspector
