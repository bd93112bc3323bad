// Counting plans in TOML. docs/counting.md describes the keys.
#pragma once

#include <filesystem>
#include <string_view>

#include "engine/analysis/charts/strategy.hpp"

namespace blackjack {

inline constexpr std::string_view built_in_plan_name = "hi-lo";

/// What becomes of a plan's bets. They are checked even if they are not used.
enum class PlanBets : std::uint8_t { unused, every_round, may_sit_out };

/// Throws Error naming the line and the key.
Strategy read_plan_file(const std::filesystem::path& file, const Rules& rules, PlanBets bets);

/// Its indexes are made to suit the rules. Throws Error against a rival.
Strategy built_in_plan(const Rules& rules, PlanBets bets);

}  // namespace blackjack
