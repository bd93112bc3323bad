// What each action, and the whole round, is worth as a shoe grows rich or poor by a count.
//
// A value is the exact one off the rules' full shoe, plus what it gains from a level shoe to a leaning one. Leaning
// shoes are large because a count says nothing of what else has gone, and over all that, a part of a shoe averages to
// the whole.
#pragma once

#include <blackjack/planning.hpp>

#include "engine/planning/count_spread.hpp"

namespace blackjack {

/// A figure at each step of richness. Between those it runs straight, and on for one more step.
struct Curve {
    std::array<double, 2 * CountSpread::most_steps + 1> at_steps{};

    double at(double richness) const;
};

/// All the hands that a plan cannot tell apart.
struct Spot {
    PlayerView view;  ///< One of them.
    double chance = 0;
    std::map<Shown, double> chance_by_shown{};
    std::array<Curve, all_actions.size()> weighted_values{};

    double value(Action action, double richness) const {
        return weighted_values[static_cast<std::size_t>(action)].at(richness) / chance;
    }
};

class CountOdds {
public:
    /// Its hands are those that this chart meets before any split.
    CountOdds(const Rules& rules, const Counting& counting, const Chart& chart, const Watch& watch);

    const Rules& rules() const { return rules_; }
    const CountSpread& spread() const { return spread_; }
    const std::vector<Spot>& spots() const { return spots_; }

    /// The plan must have the chart. It is taken to play each hand at the count of its bet.
    CountValues count_values(const Plan& plan) const;

private:
    Rules rules_;
    CountSpread spread_;
    std::vector<Spot> spots_;
    Curve round_;
};

/// Every index that gains anything with these bets, the one that earns most first. The plan must have none yet.
std::vector<RankedIndex> ranked_indices(const CountOdds& odds, Plan plan, const BetRamp& bets);
/// Adds the first so many to such a plan, and gives them as it now has them.
std::vector<RankedIndex> add_indices(Plan& plan, std::vector<RankedIndex> ranked, std::size_t most);

struct ChosenBets {
    BetRamp ramp;
    BestPlan::Outlook outlook = BestPlan::Outlook::wins;
    double best_win = 0;
};

/// The win of any bets may be off by their deviation times `doubt`, which a risk allows for.
ChosenBets best_bets(const CountValues& by_count, const BetTerms& terms, double doubt = 0);

}  // namespace blackjack
