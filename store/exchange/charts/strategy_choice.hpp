// What the name of a strategy stands for: a built-in one, a chart's file, or a plan's.
#pragma once

#include <filesystem>
#include <string>

#include "engine/analysis/charts/strategy.hpp"
#include "engine/analysis/grading/yardstick.hpp"
#include "store/exchange/charts/chart_file.hpp"

namespace blackjack {

struct StrategyUse {
    std::optional<BoxNumber> own_box{};  ///< The others are then played by the best chart.
    bool chooses_bets = true;            ///< Where the rules have betting.
};

/// A file whose name ends in `.toml` is a plan. Throws Error for an unknown name or a bad file.
Strategy choose_strategy(const std::string& name_or_file, const Rules& rules, StrategyUse use = {});

/// The same for those who need a chart, which `perfect` and plans are not. A file is looked for from `folder`.
ReadChart choose_chart(const std::string& name_or_file, const Rules& rules, const std::filesystem::path& folder = {});

/// Any strategy can be one. Throws Error for an unknown name; a file is read once there are rules to read it under.
Yardstick choose_yardstick(const std::string& name_or_file);

}  // namespace blackjack
