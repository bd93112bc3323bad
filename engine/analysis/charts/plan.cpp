#include "engine/analysis/charts/plan.hpp"

#include <algorithm>
#include <ranges>

namespace blackjack {
namespace {

bool names(const std::optional<Advice>& advice, Action action) {
    return advice && (advice->first == action || advice->otherwise == action);
}

ChartHand column_of(const PlayerView& view) { return ChartHand::of(view.dealer.total()); }

const IndexPlay* index_in(const Plan& plan, ChartHand row, const PlayerView& view) {
    const auto found = plan.indexes.find({row, column_of(view)});
    return found == plan.indexes.end() ? nullptr : &found->second;
}

const IndexPlay* index_of_total(const Plan& plan, const PlayerView& view) {
    return index_in(plan, ChartHand::of(view.hand().total()), view);
}

const IndexPlay* index_of_pair(const Plan& plan, const PlayerView& view) {
    return view.legal.contains(Action::split) ? index_in(plan, ChartHand::of_pair(view.hand()[0]), view) : nullptr;
}

const IndexPlay* index_that_applies(const Plan& plan, const PlayerView& view) {
    if (const IndexPlay* own = index_of_pair(plan, view)) return own;
    const bool chart_splits = view.legal.contains(Action::split) &&
                              names(plan.chart.at(ChartHand::of_pair(view.hand()[0]), column_of(view)), Action::split);
    return chart_splits ? nullptr : index_of_total(plan, view);
}

}  // namespace

Action Plan::choose(const PlayerView& view, int count) const {
    if (view.legal.contains(Action::insure) && insures(count)) return Action::insure;
    const Action by_chart = chart.choose(view);
    const IndexPlay* const index = by_chart == Action::decline ? nullptr : index_that_applies(*this, view);
    if (index == nullptr) return by_chart;
    if (by_chart == Action::surrender && !names(index->play, by_chart) && !names(index->below, by_chart))
        return by_chart;

    const std::optional<Advice>& advice = count >= index->at ? index->play : index->below;
    if (const auto action = advice ? advice->among(view.legal) : std::nullopt) return *action;
    if (!view.legal.contains(Action::split)) return Action::stand;
    PlayerView by_total = view;
    by_total.legal.remove(Action::split);
    return choose(by_total, count);
}

std::vector<int> Plan::turning_counts(const PlayerView& view) const {
    std::vector<int> counts;
    for (const IndexPlay* index : {index_of_pair(*this, view), index_of_total(*this, view)}) {
        if (index != nullptr) counts.push_back(index->at);
    }
    std::ranges::sort(counts);
    return counts;
}

Money BetRamp::at(int count) const {
    const auto above = steps_.upper_bound(count);
    return (above == steps_.begin() ? above : std::prev(above))->second;
}

bool BetRamp::ever_sits_out() const { return std::ranges::count(steps_ | std::views::values, Money{}) > 0; }

bool BetRamp::ever_bets() const { return std::ranges::max(steps_ | std::views::values) > Money{}; }

}  // namespace blackjack
