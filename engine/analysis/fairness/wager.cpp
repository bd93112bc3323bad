#include "engine/analysis/fairness/wager.hpp"

#include <algorithm>
#include <cmath>

namespace blackjack {
namespace {

constexpr double largest_size = 2;
constexpr double most_risked = 0.9;  // of the wealth, on one trial

double log_of_average(std::span<const double> logs) {
    const double highest = *std::ranges::max_element(logs);
    double sum = 0;
    for (const double each : logs) sum += std::exp(each - highest);
    return highest + std::log(sum / static_cast<double>(logs.size()));
}

}  // namespace

void Wager::add(const Trial& trial) {
    if (trial.lowest >= 0 || trial.highest <= 0) return;  // it could go only one way
    const double most_on_high = most_risked / -trial.lowest;
    const double most_on_low = most_risked / trial.highest;
    double size = largest_size;
    for (std::size_t index = 0; index < log_wealths_.size(); index += 2, size /= 2) {
        log_wealths_[index] += std::log(1 + std::min(size, most_on_high) * trial.surprise);
        log_wealths_[index + 1] += std::log(1 - std::min(size, most_on_low) * trial.surprise);
    }
}

Wager& Wager::operator+=(const Wager& other) {
    std::ranges::transform(log_wealths_, other.log_wealths_, log_wealths_.begin(), std::plus());
    return *this;
}

double Wager::log_wealth() const { return log_of_average(log_wealths_); }

JointWealth joint_wealth(std::span<const Wager> wagers) {
    std::vector<double> logs(wagers.size());
    std::ranges::transform(wagers, logs.begin(), &Wager::log_wealth);
    return {log_of_average(logs), static_cast<std::size_t>(std::ranges::max_element(logs) - logs.begin())};
}

}  // namespace blackjack
