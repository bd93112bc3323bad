// The `--json` reports about rules and what play is worth, each as one line. docs/json.md lists their keys.
#pragma once

#include <string>

#include "engine/analysis/simulation/simulation.hpp"
#include "store/audit/review.hpp"
#include "store/audit/stats.hpp"
#include "tools/json/long_list.hpp"

namespace blackjack {

std::string presets_json();
std::string rule_keys_json(const Rules& rules);

std::string round_value_json(double value);
std::string action_values_json(const ActionValues& values);
std::string chart_json(const Chart& chart);
std::string review_json(GameId game, const Review& review);
void print_stats_json(bool ok, const Stats& stats);
std::string simulation_json(const Totals& totals, const Setup& setup);

std::string hand_fault_json(std::int64_t line, const std::string& message);
void print_check_json(bool ok, std::int64_t hands, std::int64_t unreadable, LongList& faults);

}  // namespace blackjack
