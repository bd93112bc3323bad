// What a simulation's win means to a player, and how sure that is. docs/counting.md has the formulas.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/analysis/charts/plan.hpp"
#include <blackjack/simulation.hpp>

namespace blackjack {

inline constexpr double errors_in_95_percent = 1.96;

/// In fewer, a counter's largest bets come too seldom for the deviation to be known, so no interval has bounds.
inline constexpr std::int64_t fewest_bets = 2000;
inline bool has_too_few_bets(const Totals& totals) { return totals.rounds - totals.sat_out < fewest_bets; }

/// With its 95% interval, whose upper end may be infinite.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// The rounds after which the expected win equals one deviation of it. Nothing unless there is a win, and it varies.
std::optional<Estimate> n0_of(const Totals& totals);
/// The win in 100 rounds with a bankroll of 10,000 and bets of the best size for it. There is one if there is an N0.
std::optional<Estimate> score_of(const Totals& totals);
/// The chance of ever losing this many chips.
Estimate risk_of_ruin(const Totals& totals, const BetRamp& bets, double bankroll);

/// The fewest rounds that could make the win sure to a tenth, on which all three rest. Nothing if there are enough.
std::optional<double> rounds_needed(const Totals& totals);

}  // namespace blackjack
