// The `--json` reports about rules and what play is worth, each as one line. docs/json.md lists their keys.
#pragma once

#include <string>

#include "engine/analysis/simulation/prospects.hpp"
#include "engine/analysis/simulation/simulation.hpp"
#include "store/audit/stats.hpp"
#include "store/exchange/charts/chart_file.hpp"
#include "store/exchange/hands/hands_check.hpp"
#include "tools/json/long_list.hpp"

namespace blackjack {

std::string presets_json();
std::string rule_keys_json(const Rules& rules);

/// The last argument of each is for a chart's value.
std::string round_value_json(double value, std::optional<double> with_best_play);
std::string action_values_json(const ActionValues& values, std::optional<Action> chosen);
std::string read_chart_json(const ReadChart& read, const std::vector<ChartDifference>& from_best);
std::string chart_json(const Chart& chart);
void print_stats_json(bool ok, const Stats& stats, const Yardstick& yardstick);
std::string simulation_json(const Totals& totals, const Setup& setup, const BetRamp& bets,
                            std::optional<std::int64_t> bankroll);

std::string hand_fault_json(const FaultyRow& row);
void print_check_json(const HandsSummary& summary, LongList& faults);

}  // namespace blackjack
