#include "engine/analysis/simulation/prospects.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace blackjack {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The deviation is known far sooner than the win, so each figure's interval is the win's, put through its formula.
template <typename Formula>
Estimate from_the_win(const Totals& totals, Formula formula) {
    const double margin = has_too_few_bets(totals) ? infinity : errors_in_95_percent * totals.per_round_error();
    const double at_worst = formula(totals.per_round() - margin);
    const double at_best = formula(totals.per_round() + margin);
    return {formula(totals.per_round()), std::min(at_worst, at_best), std::max(at_worst, at_best)};
}

bool has_n0(const Totals& totals) { return totals.net > 0 && totals.deviation() > 0; }

double n0_at(double win, const Totals& totals) { return win > 0 ? std::pow(totals.deviation() / win, 2) : infinity; }

}  // namespace

std::optional<Estimate> n0_of(const Totals& totals) {
    if (!has_n0(totals)) return std::nullopt;
    return from_the_win(totals, [&](double win) { return n0_at(win, totals); });
}

std::optional<Estimate> score_of(const Totals& totals) {
    if (!has_n0(totals)) return std::nullopt;
    return from_the_win(totals, [&](double win) { return 1e6 / n0_at(win, totals); });
}

Estimate risk_of_ruin(const Totals& totals, const BetRamp& bets, double bankroll) {
    if (totals.staked == 0) return {0, 0, bets.ever_bets() ? 1.0 : 0.0};
    const double variance = std::pow(totals.deviation(), 2);
    return from_the_win(totals, [&](double win) { return win > 0 ? std::exp(-2 * win * bankroll / variance) : 1; });
}

std::optional<double> rounds_needed(const Totals& totals) {
    const double margin = errors_in_95_percent * totals.per_round_error();
    const bool surely_loses = totals.per_round() + margin < 0;
    if (margin == 0 || surely_loses || margin <= totals.per_round() / 10) return std::nullopt;
    const double largest_likely_win = totals.per_round() + margin;
    return static_cast<double>(totals.rounds) * std::max(1.0, std::pow(10 * margin / largest_likely_win, 2));
}

}  // namespace blackjack
