// A chart, and how a card counter departs from it.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <blackjack/strategy.hpp>
#include "engine/analysis/charts/counting.hpp"

namespace blackjack {

/// It takes the place of one cell. Where it has no advice, a pair is played by its total.
struct IndexPlay {
    int at = 0;
    std::optional<Advice> play{};  ///< At that count or more.
    std::optional<Advice> below{};

    bool operator==(const IndexPlay&) const = default;
};

/// Without `counting` the count is always 0, and a plan with no more than a chart plays just as the chart does.
struct Plan {
    Chart chart;
    std::optional<Counting> counting{};
    std::optional<int> insure_at{};
    std::map<std::pair<ChartHand, ChartHand>, IndexPlay> indexes{};  ///< By row and column.

    int count(const PlayerView& view) const { return counting ? counting->count(view) : 0; }
    bool insures(int count) const { return insure_at && count >= *insure_at; }
    /// Always a legal action.
    Action choose(const PlayerView& view, int count) const;
    /// In rising order, the counts at which the play of this hand may differ from that at one less.
    std::vector<int> turning_counts(const PlayerView& view) const;

    bool operator==(const Plan&) const = default;
};

/// What to stake at each count. A bet of nothing sits the round out.
class BetRamp {
public:
    explicit BetRamp(Money flat = one_chip) : steps_{{0, flat}} {}
    /// There must be at least one step.
    explicit BetRamp(std::map<int, Money> steps) : steps_(std::move(steps)) {}

    /// That of the nearest step at or below the count; below them all, that of the lowest.
    Money at(int count) const;
    bool ever_sits_out() const;
    bool ever_bets() const;

    bool operator==(const BetRamp&) const = default;

private:
    std::map<int, Money> steps_;
};

}  // namespace blackjack
