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

    /// From now on it plays this box alone, and leaves the others to `basic`.
    void keep_to_box(BoxNumber box, const Rules& rules);
    std::optional<BoxNumber> own_box() const { return own_box_; }

    Strategy clone() const;
    StartedBy identity() const { return identity_; }
    const std::optional<Chart>& chart() const { return chart_; }

    Action choose(const PlayerView& view);

private:
    StartedBy identity_;
    std::optional<Chart> chart_;
    std::optional<BoxNumber> own_box_;
    std::optional<Chart> neighbours_chart_;
    std::unique_ptr<Solver> solver_;
};

}  // namespace blackjack
