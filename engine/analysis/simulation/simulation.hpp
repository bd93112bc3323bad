// Plays a strategy at one chip a box and records nothing. The totals are those of the recorded game with the
// same seed, on any number of threads.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/analysis/charts/strategy.hpp"
#include "engine/analysis/simulation/round_machine.hpp"

namespace blackjack {

struct Totals {
    std::int64_t rounds = 0;
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t pushes = 0;
    std::int64_t player_busts = 0;
    std::int64_t dealer_busts = 0;
    Money staked;  ///< First stakes.
    Money net;
    std::int64_t squared_net = 0;  ///< In hundredths squared: whole, so that the order of adding cannot matter.

    void add(const RoundResult& result, std::int64_t times = 1);
    Totals& operator+=(const Totals& other);
    /// The net per unit staked.
    double value() const;
    double standard_error() const;
    bool operator==(const Totals&) const = default;
};

struct Simulation {
    Setup setup;
    std::int64_t rounds = 0;
    int threads = 1;
    /// Called with the rounds done so far, from any of the threads but never from two at once.
    std::function<void(std::int64_t)> progress{};
};

/// A strategy that has one box to itself gives the totals of that box alone.
Totals simulate(const Simulation& simulation, const Strategy& strategy);

}  // namespace blackjack
