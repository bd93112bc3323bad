#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/analysis/charts/plan.hpp"
#include "engine/analysis/odds/solver.hpp"

namespace blackjack {

/// A way to bet and to choose actions from the player's view alone. Each thread needs its own: see `clone`.
class Strategy {
public:
    /// `dealer`, `basic` or `perfect`; nothing for another name.
    static std::optional<Strategy> named(std::string_view strategy_name, const Rules& rules);

    /// Without a plan, it takes the exact best action for the cards seen.
    Strategy(StartedBy identity, std::optional<Plan> plan, BetRamp bets = BetRamp())
        : identity_(identity), plan_(std::move(plan)), bets_(std::move(bets)) {}

    /// From now on it plays this box alone. Each of the others bets one chip and follows the chart.
    void keep_to_box(BoxNumber box, Chart neighbours);
    void bet_flat(Money stake) { bets_ = BetRamp(stake); }

    Strategy clone() const;
    StartedBy identity() const { return identity_; }
    const std::optional<Plan>& plan() const { return plan_; }
    bool counts() const { return plan_ && plan_->counting; }
    const BetRamp& bets() const { return bets_; }
    std::optional<BoxNumber> own_box() const { return own_box_; }
    const std::optional<Plan>& neighbours() const { return neighbours_; }

    int count(const PlayerView& view) const { return plan_ ? plan_->count(view) : 0; }
    /// Between rounds: one for each box.
    std::vector<Money> stakes(const PlayerView& view) const;
    Action choose(const PlayerView& view);

private:
    StartedBy identity_;
    std::optional<Plan> plan_;
    BetRamp bets_;
    std::optional<BoxNumber> own_box_;
    std::optional<Plan> neighbours_;
    std::unique_ptr<Solver> solver_;
};

/// One bet on every box; or on the given box, with one chip on each of the others.
std::vector<Money> stakes_for(const Rules& rules, Money bet, std::optional<BoxNumber> own_box);

}  // namespace blackjack
