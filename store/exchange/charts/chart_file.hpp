// Charts in files: written as CSV, and read as people write them.
#pragma once

#include <filesystem>
#include <string>

#include <blackjack/strategy.hpp>

namespace blackjack {

std::string chart_csv(const Chart& chart);

struct ReadChart {
    Chart chart;
    std::vector<ChartHand> filled_in{};  ///< The rows that the file leaves out as obvious.
};

/// Some cells depend on the rules. Throws Error naming the line, or the row that is missing.
ReadChart read_chart_file(const std::filesystem::path& file, const Rules& rules);

}  // namespace blackjack
