#include "engine/statistics/wager.hpp"

#include <algorithm>
#include <numeric>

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

}  // namespace blackjack
