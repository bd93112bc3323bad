// Evidence as the wealth of somebody who bets, at fair odds, that trials are not fair.
//
// If they are fair, no way of betting turns 1 into 1,000 more than once in a thousand times (Ville's inequality).
// That holds for any number of trials, however skewed they are and whenever they stop. A bell curve would not: a player
// who doubles the stake after each loss and leaves when ahead breaks it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/statistics/wager.hpp"

namespace blackjack {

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
