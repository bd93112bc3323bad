#include <cmath>
#include <ranges>

#include <blackjack/strategy.hpp>

namespace blackjack {
namespace {

constexpr auto systems = std::to_array<CountSystem>({
    {"hi-lo", "Hi-Lo", {-1, 1, 1, 1, 1, 1, 0, 0, 0, -1}},
    {"ko", "KO", {-1, 1, 1, 1, 1, 1, 1, 0, 0, -1}, -4},
    {"hi-opt-1", "Hi-Opt I", {0, 0, 1, 1, 1, 1, 0, 0, 0, -1}},
    {"hi-opt-2", "Hi-Opt II", {0, 1, 1, 2, 2, 1, 1, 0, 0, -2}},
    {"omega-2", "Omega II", {0, 1, 1, 2, 2, 2, 1, 0, -1, -2}},
    {"zen", "Zen", {-1, 1, 1, 2, 2, 2, 1, 0, 0, -2}},
    {"halves", "Halves", {-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1}},
});

}  // namespace

CardCounts unseen_cards(const PlayerView& view) {
    CardCounts unseen = view.unseen.shoe;
    // A hole card from before a refill is kept apart from the cards that came back.
    for (int points = ace_points; points <= ten_points && view.shoe_is_refilled; ++points)
        unseen.add(points, view.unseen.discards[points]);
    return unseen;
}

RunningCount Counting::running(int decks, const CardCounts& unseen) const {
    const CardCounts all = CardCounts::of_decks(decks);
    RunningCount sum = start;
    for (int points = ace_points; points <= ten_points; ++points)
        sum = sum + tag(points) * (all[points] - unseen[points]);
    return sum;
}

int Counting::count(const PlayerView& view) const {
    const CardCounts unseen = view.new_shoe_is_due ? CardCounts::of_decks(view.rules.decks) : unseen_cards(view);
    return count(running(view.rules.decks, unseen), unseen.size());
}

Counting CountSystem::for_decks(int decks) const {
    Counting counting{.start = running_count_of(start_for_each_further_deck * (decks - 1))};
    std::ranges::transform(tags, counting.tags.begin(), running_count_of);
    return counting;
}

std::span<const CountSystem> count_systems() { return systems; }

const CountSystem* count_system_named(std::string_view system_name) {
    const auto plain = [](std::string_view text) { return replace_all(as_identifier(text), "_", ""); };
    const auto* const found = std::ranges::find_if(systems, [&](const CountSystem& system) {
        return plain(system.name) == plain(system_name) || plain(system.title) == plain(system_name);
    });
    return found == systems.end() ? nullptr : found;
}

RunningCount running_count_of(double value) { return {static_cast<int>(std::lround(value * RunningCount::one))}; }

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

std::optional<Strategy> Strategy::named(std::string_view strategy_name, const Rules& rules, const Watch& watch) {
    const auto identity = from_name<StartedBy>(strategy_name);
    if (identity == StartedBy::dealer) return Strategy(*identity, Plan{dealer_chart(rules.opponent)});
    if (identity == StartedBy::basic) return Strategy(*identity, Plan{best_chart(rules, watch)});
    if (identity == StartedBy::perfect) return Strategy(*identity, std::nullopt);
    return std::nullopt;
}

void Strategy::keep_to_box(BoxNumber box, Chart neighbours) {
    own_box_ = box;
    neighbours_ = Plan{std::move(neighbours)};
}

Strategy Strategy::clone() const {
    Strategy copy(identity_, plan_, bets_);
    copy.own_box_ = own_box_;
    copy.neighbours_ = neighbours_;
    return copy;
}

std::vector<Money> Strategy::stakes(const PlayerView& view) const {
    return stakes_for(view.rules, bets_.at(count(view)), own_box_);
}

Action Strategy::choose(const PlayerView& view) {
    if (own_box_ && view.box != own_box_) return neighbours_->chart.choose(view);
    if (plan_) return plan_->choose(view, count(view));
    if (!solver_) solver_ = make_solver(view.rules);
    if (view.hand().size() == 2) solver_->trim();
    return solver_->values(view).best();
}

std::vector<Money> stakes_for(const Rules& rules, Money bet, std::optional<BoxNumber> own_box) {
    std::vector<Money> stakes(static_cast<std::size_t>(rules.boxes), own_box ? one_chip : bet);
    if (own_box) stakes[static_cast<std::size_t>(*own_box - 1)] = bet;
    return stakes;
}

}  // namespace blackjack
