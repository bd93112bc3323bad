// One uncertain event, given a score, against the chances that it had.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "blackjack/shoe.hpp"

namespace blackjack {

/// Scores are counted from their average, so that of a fair trial is zero whatever came before it.
struct Trial {
    double surprise = 0;  ///< The score of what happened.
    double lowest = 0;
    double highest = 0;
    double variance = 0;
    double average_gain = 0;  ///< The average of the scores above zero, with the rest counted as zero.

    Trial scaled(double factor) const;
};

/// `chances` add up to 1, and each has its score at the same index.
Trial trial_of(std::span<const double> chances, std::span<const double> scores, std::size_t happened);

/// A number for each value that a card can have.
struct ByPoints {
    std::array<double, ten_points> values{};

    double& operator[](int points) { return values[static_cast<std::size_t>(points - 1)]; }
    double operator[](int points) const { return values[static_cast<std::size_t>(points - 1)]; }
};

inline constexpr std::array<int, ten_points> all_points{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};

Trial trial_of(const ByPoints& chances, const ByPoints& scores, Card happened);

/// How often something happened, beside how often it should have.
struct Count {
    double observed = 0;
    double expected = 0;

    Count& operator+=(Count other) { return *this = {observed + other.observed, expected + other.expected}; }
};

}  // namespace blackjack
