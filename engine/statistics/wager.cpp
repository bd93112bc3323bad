#include "engine/statistics/wager.hpp"

#include <cmath>
#include <numeric>

#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {

Trial Trial::scaled(double factor) const {
    return {surprise * factor, lowest * factor, highest * factor, variance * factor * factor, average_gain * factor};
}

Trial trial_of(std::span<const double> chances, std::span<const double> scores, std::size_t happened) {
    const double average = std::inner_product(chances.begin(), chances.end(), scores.begin(), 0.0);
    Trial trial{.surprise = scores[happened] - average};
    for (std::size_t index = 0; index < chances.size(); ++index) {
        if (chances[index] <= 0) continue;
        const double score = scores[index] - average;
        trial.lowest = std::min(trial.lowest, score);
        trial.highest = std::max(trial.highest, score);
        trial.variance += chances[index] * score * score;
        trial.average_gain += chances[index] * std::max(score, 0.0);
    }
    return trial;
}

Trial trial_of(const ByPoints& chances, const ByPoints& scores, Card happened) {
    return trial_of(chances.values, scores.values, static_cast<std::size_t>(happened.points() - 1));
}

ByPoints chances_in(const CardCounts& cards) {
    ByPoints chances;
    for (const int points : all_points) chances[points] = static_cast<double>(cards[points]) / cards.size();
    return chances;
}

ByPoints chances_of_next_card(const State& state) {
    CardCounts left = state.unseen.shoe;
    if (state.table.hole_hidden) left.remove(state.table.dealer[1].points());
    return chances_in(left.size() > 0 ? left : state.unseen.discards);
}

bool has_look(const State& state) { return dealer_looks(state.rules(), state.table.dealer[0]); }

bool makes_natural(const State& state, int points) {
    return is_natural(state.rules(), {state.table.dealer[0], card_worth(points)}, false);
}

double chance_of_natural(const State& state) {
    int naturals = 0;
    for (const int points : all_points) naturals += makes_natural(state, points) ? state.unseen.shoe[points] : 0;
    return static_cast<double>(naturals) / state.unseen.shoe.size();
}

ByPoints players_chances_of_hole_card(const State& state) {
    CardCounts possible = state.unseen.shoe;
    for (const int points : all_points) {
        if (has_look(state) && makes_natural(state, points)) possible.add(points, -possible[points]);
    }
    return chances_in(possible);
}

ByPoints players_chances_of_next_card(const State& state) {
    const CardCounts& unseen = state.unseen.shoe;
    if (!state.table.hole_hidden || unseen.size() == 1) return chances_of_next_card(state);
    const ByPoints in_the_hole = players_chances_of_hole_card(state);
    ByPoints chances;
    for (const int points : all_points) chances[points] = (unseen[points] - in_the_hole[points]) / (unseen.size() - 1);
    return chances;
}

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
