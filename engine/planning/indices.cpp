// Finds each index by trying it in the plan itself, so that it is weighed just as it will be played.
#include <limits>

#include "engine/planning/count_odds.hpp"

namespace blackjack {
namespace {

constexpr double least_earned = 1e-8;  // of the least bet, in a round
constexpr Advice plain(Action action) { return {action, action}; }

using Gains = std::map<int, double>;

/// What may stand on the two sides of an index.
struct Choice {
    std::optional<Advice> usual;
    std::optional<Advice> other;
};

std::vector<Choice> surrender_choices(ChartHand row, Advice by_chart, ActionSet legal) {
    if (!legal.contains(Action::surrender)) return {};
    // A pair that is not split surrenders as its total does.
    if (row.type == ChartHand::Type::pair && by_chart.otherwise != Action::split) return {};
    if (by_chart.first == Action::surrender) return {{by_chart, plain(by_chart.otherwise)}};
    return {{by_chart, Advice{Action::surrender, by_chart.otherwise}}};
}

std::vector<Choice> playing_choices(ChartHand row, Advice by_chart) {
    const Advice usual = by_chart.first == Action::surrender ? plain(by_chart.otherwise) : by_chart;
    if (row.type == ChartHand::Type::pair) {
        const std::optional splits = plain(Action::split);
        return {usual == splits ? Choice{splits, std::nullopt} : Choice{std::nullopt, splits}};
    }
    std::vector<Choice> choices;
    for (const Advice other : {plain(Action::hit), plain(Action::stand), Advice{Action::double_down, Action::hit},
                               Advice{Action::double_down, Action::stand}}) {
        // Longer hands keep their play unless the first choice is to change it.
        const bool changes_one_thing = other.first != Action::double_down || other.otherwise == usual.otherwise;
        if (other != usual && changes_one_thing) choices.push_back({usual, other});
    }
    return choices;
}

/// The count at which to change from one side to the other, and what that earns.
std::pair<int, double> best_turn(const Gains& from_there, const Gains& below) {
    double earned = 0;
    for (const auto& [count, gain] : from_there) earned += gain;
    std::pair best(0, -std::numeric_limits<double>::infinity());
    for (const auto& [count, gain] : from_there) {
        if (earned >= best.second) best = {count, earned};
        earned += below.at(count) - gain;
    }
    return best;
}

class IndexFinder {
public:
    IndexFinder(const CountOdds& odds, Plan plan, const BetRamp& bets)
        : odds_(odds), plan_(std::move(plan)), bets_(bets) {
        std::map<Shown, ByCount> by_shown;
        for (const Spot& spot : odds.spots()) {
            ByCount& counts = counts_.emplace_back();
            for (const auto& [shown, chance] : spot.chance_by_shown) {
                if (!by_shown.contains(shown)) by_shown[shown] = odds.spread().by_count(shown, bets);
                for (const auto& [count, times] : by_shown[shown]) counts[count].add(times, chance);
            }
        }
    }

    /// Each is weighed beside those before it: a surrender comes before any play, and a pair falls back on its total.
    std::vector<RankedIndex> find() {
        find_insurance();
        for_each_cell([&](ChartCell cell, Advice by_chart) {
            const ActionSet legal = typical_view(odds_.rules(), cell.first, cell.second).legal;
            find_index(cell, surrender_choices(cell.first, by_chart, legal), plan_.surrenders);
        });
        for_each_cell([&](ChartCell cell, Advice by_chart) {
            find_index(cell, playing_choices(cell.first, by_chart), plan_.indices);
        });
        std::ranges::sort(found_, std::greater(), &RankedIndex::earns);
        return std::move(found_);
    }

private:
    template <typename Visit>
    void for_each_cell(Visit visit) const {
        for (const ChartHand row : Chart::rows(odds_.rules().max_hands > 1)) {
            for (const ChartHand column : Chart::columns(Opponent::dealer))
                visit(ChartCell{row, column}, plan_.chart.advice_for(row, column));
        }
    }

    /// By the count, what the plan as it now stands wins in the spots that `covers` takes.
    template <typename Covers>
    Gains winnings(Covers covers) const {
        Gains sums;
        for (std::size_t place = 0; place < counts_.size(); ++place) {
            const Spot& spot = odds_.spots()[place];
            if (!covers(spot.view)) continue;
            for (const auto& [count, times] : counts_[place])
                sums[count] += times.weight * spot.value(plan_.choose(spot.view, count), times.richness());
        }
        return sums;
    }

    static Gains less(Gains gains, const Gains& before) {
        for (auto& [count, gain] : gains) gain -= before.at(count);
        return gains;
    }

    bool is_worth_keeping(double earned) const {
        return earned > least_earned * in_chips(bets_.steps().begin()->second);
    }

    void find_insurance() {
        const auto is_offer = [](const PlayerView& view) { return view.legal.contains(Action::insure); };
        const Gains never = winnings(is_offer);
        plan_.insure_at = std::numeric_limits<int>::min();
        const auto [at, earned] = best_turn(less(winnings(is_offer), never), less(never, never));
        if (is_worth_keeping(earned))
            found_.push_back({std::nullopt, {at, plain(Action::insure), plain(Action::decline)}, earned});
    }

    void find_index(ChartCell cell, const std::vector<Choice>& choices, std::map<ChartCell, IndexPlay>& list) {
        if (choices.empty()) return;
        const auto is_in_cell = [&](const PlayerView& view) {
            return ChartHand::of(view.dealer.total()) == cell.second && !view.legal.contains(Action::insure) &&
                   (cell_of(view) == cell || ChartHand::of(view.hand().total()) == cell.first);
        };
        const Gains without = winnings(is_in_cell);
        const auto gains_of = [&](const std::optional<Advice>& advice) {
            list[cell] = {0, advice, advice};
            return less(winnings(is_in_cell), without);
        };
        RankedIndex best{cell, {}};
        const auto consider = [&](std::pair<int, double> turn, const std::optional<Advice>& play,
                                  const std::optional<Advice>& below) {
            if (turn.second > best.earns) best = {cell, {turn.first, play, below}, turn.second};
        };
        for (const Choice& choice : choices) {
            const Gains usual = gains_of(choice.usual);
            const Gains other = gains_of(choice.other);
            consider(best_turn(other, usual), choice.other, choice.usual);
            consider(best_turn(usual, other), choice.usual, choice.other);
        }
        list.erase(cell);
        if (!is_worth_keeping(best.earns)) return;
        list[cell] = best.play;
        found_.push_back(best);
    }

    const CountOdds& odds_;
    Plan plan_;
    const BetRamp& bets_;
    std::vector<ByCount> counts_;  ///< For each spot: how much is staked on it in a round.
    std::vector<RankedIndex> found_;
};

/// What a pair does that is not split, in words of its own where that is the same at every count.
std::optional<Advice> unsplit_play(const Plan& plan, ChartCell cell) {
    const ChartCell by_total{total_of_pair(cell.first), cell.second};
    const Advice advice = plan.chart.advice_for(by_total.first, by_total.second);
    const bool varies = plan.indices.contains(by_total) || plan.surrenders.contains(by_total);
    return varies || advice.first == Action::surrender ? std::nullopt : std::optional(advice);
}

}  // namespace

std::vector<RankedIndex> ranked_indices(const CountOdds& odds, Plan plan, const BetRamp& bets) {
    return IndexFinder(odds, std::move(plan), bets).find();
}

std::vector<RankedIndex> add_indices(Plan& plan, std::vector<RankedIndex> ranked, std::size_t most) {
    ranked.resize(std::min(ranked.size(), most));
    for (const RankedIndex& index : ranked) {
        if (index.cell) {
            plan.list_for(index.play)[*index.cell] = index.play;
        } else {
            plan.insure_at = index.play.at;
        }
    }
    for (RankedIndex& index : ranked) {
        std::optional<Advice>& side = index.play.play ? index.play.below : index.play.play;
        if (side) continue;
        side = unsplit_play(plan, *index.cell);
        plan.indices[*index.cell] = index.play;
    }
    return ranked;
}

}  // namespace blackjack
