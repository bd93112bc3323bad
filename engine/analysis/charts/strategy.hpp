#pragma once

#include <memory>
#include <optional>

#include "engine/analysis/charts/chart.hpp"
#include "engine/analysis/odds/solver.hpp"

namespace blackjack {

/// A way to choose actions from the player's view alone. Each thread needs its own: see `clone`.
class Strategy {
public:
    /// `dealer`, `basic` or `perfect`; nothing for another name.
    static std::optional<Strategy> named(std::string_view strategy_name, const Rules& rules);

    /// Plays by the chart; without one, takes the exact best action for the cards seen.
    Strategy(StartedBy identity, std::optional<Chart> chart) : identity_(identity), chart_(std::move(chart)) {}

    Strategy clone() const { return {identity_, chart_}; }
    StartedBy identity() const { return identity_; }
    const std::optional<Chart>& chart() const { return chart_; }

    Action choose(const PlayerView& view);

private:
    StartedBy identity_;
    std::optional<Chart> chart_;
    std::unique_ptr<Solver> solver_;
};

}  // namespace blackjack
