// Charts as CSV: a row for each of the player's hands, a column for each of the opponent's.
#pragma once

#include <filesystem>
#include <string>

#include "engine/analysis/charts/strategy.hpp"

namespace blackjack {

std::string chart_csv(const Chart& chart);

/// Throws Error naming the line, or the row that is missing.
Chart read_chart_file(const std::filesystem::path& file, Opponent opponent);

/// A strategy's name, or a chart's file. Throws Error if it is neither.
Strategy choose_strategy(const std::string& name_or_file, const Rules& rules);

}  // namespace blackjack
