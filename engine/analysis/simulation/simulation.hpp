// Plays a strategy and records nothing. The totals are those of the recorded game with the same seed, on any number of
// threads.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/analysis/charts/strategy.hpp"
#include <blackjack/simulation.hpp>

namespace blackjack {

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
