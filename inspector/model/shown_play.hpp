// What is shown around the table while one plays or drills.
#pragma once

#include "model/play.hpp"
#include "model/practice.hpp"
#include "model/shown.hpp"

namespace blackjack::inspector {

struct ShownChart {
    std::string title;
    Chart chart;
    std::optional<ChartCell> current{};
};

/// Nothing until the plan is worked out. A plan's is at the count of the moment, which it names if that may be shown.
std::optional<ShownChart> show_chart(const Play& play, const Yardstick& yardstick, bool shows_count);
/// The cell is marked once the question is answered.
ShownChart show_chart(const Practice& practice);

/// "Balance 950", or without a bankroll what has been won or lost.
std::string chips_in_hand_text(const Play& play);

struct ShownSummary {
    std::string headline;
    std::vector<std::string> lines{};
};

ShownSummary show_summary(const Play& play, const OpenGame& open_game);
ShownSummary show_summary(const Practice& practice);

/// Nothing for a question that has no cards.
std::optional<ShownTable> show_table(const Practice& practice);

}  // namespace blackjack::inspector
