// One uncertain event, given a score, against the chances that it had.
#pragma once

#include <blackjack/state.hpp>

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

// What a hidden card may be, for somebody who knows what has been dealt but not the order of the shoe.

ByPoints chances_in(const CardCounts& cards);

/// The next card out of the shoe, for one who knows the hole card too.
ByPoints chances_of_next_card(const State& state);

/// Whether the dealer looks for a natural in this round.
bool has_look(const State& state);

/// Whether a second card of this value gives the dealer a natural.
bool makes_natural(const State& state, int points);

/// For the player, before the dealer has looked or drawn.
double chance_of_natural(const State& state);

/// These two are for the player, after any look has found no natural.
ByPoints players_chances_of_hole_card(const State& state);
ByPoints players_chances_of_next_card(const State& state);

// Evidence as the wealth of somebody who bets, at fair odds, that trials are not fair.
//
// If they are fair, no way of betting turns 1 into 1,000 more than once in a thousand times (Ville's inequality).
// That holds for any number of trials, however skewed they are and whenever they stop. A bell curve would not: a player
// who doubles the stake after each loss and leaves when ahead breaks it.

/// Shares the wealth among bets of many sizes, each half the last, on scores being high and on their being low.
class Wager {
public:
    /// Twelve sizes suit scores of about 1, from a dozen trials to millions.
    static constexpr std::size_t usual_sizes = 12;

    Wager() : Wager(usual_sizes) {}
    explicit Wager(std::size_t sizes) : log_wealths_(2 * sizes) {}

    void add(const Trial& trial);
    /// As if the other's trials had followed these.
    Wager& operator+=(const Wager& other);

    double log_wealth() const;

private:
    std::vector<double> log_wealths_;  ///< For each size, the bet on high and then the bet on low.
};

/// The wealth of several wagers that shared the starting stake equally.
struct JointWealth {
    double log_wealth = 0;
    std::size_t richest = 0;
};

JointWealth joint_wealth(std::span<const Wager> wagers);

}  // namespace blackjack
