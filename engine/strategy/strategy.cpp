#include <cmath>
#include <ranges>
#include <set>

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

CardCounts cards_to_come(const PlayerView& view) {
    return view.new_shoe_is_due ? CardCounts::of_decks(view.rules.decks) : unseen_cards(view);
}

RunningCount Counting::running(int decks, const CardCounts& unseen) const {
    const CardCounts all = CardCounts::of_decks(decks);
    RunningCount sum = start;
    for (int points = ace_points; points <= ten_points; ++points)
        sum = sum + tag(points) * (all[points] - unseen[points]);
    return sum;
}

CountReading Counting::reading(const PlayerView& view) const {
    const CardCounts unseen = cards_to_come(view);
    const RunningCount sum = running(view.rules.decks, unseen);
    return {sum, unseen.size(), count(sum, unseen.size()), true_count};
}

Counting CountSystem::for_decks(int decks) const {
    Counting counting{.start = running_count_of(start_for_each_further_deck * (decks - 1))};
    std::ranges::transform(tags, counting.tags.begin(), running_count_of);
    return counting;
}

Counting CountSystem::as_usually_played(int decks) const {
    Counting counting = for_decks(decks);
    if (!is_balanced()) counting.true_count = TrueCount::running;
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

std::optional<int> parse_count(std::string_view text) {
    take_prefix(text, "+");
    const auto count = parse_integer(text);
    if (!count || *count < -largest_count || *count > largest_count) return std::nullopt;
    return static_cast<int>(*count);
}

RunningCount running_count_of(double value) { return {static_cast<int>(std::lround(value * RunningCount::one))}; }

namespace {

bool has(const std::optional<Advice>& advice, Action action) {
    return advice && (advice->first == action || advice->otherwise == action);
}

const IndexPlay* index_in(const std::map<ChartCell, IndexPlay>& list, ChartCell cell) {
    const auto found = list.find(cell);
    return found == list.end() ? nullptr : &found->second;
}

ChartCell cell_by_total(const PlayerView& view) {
    return {ChartHand::of(view.hand().total()), ChartHand::of(view.dealer.total())};
}

}  // namespace

bool IndexPlay::names(Action action) const { return has(play, action) || has(below, action); }

ChartCell Plan::cell_for(const PlayerView& view) const {
    const ChartCell own = cell_of(view);
    const bool keeps_it =
        indices.contains(own) || surrenders.contains(own) || has(chart.at(own.first, own.second), Action::split);
    return keeps_it ? own : cell_by_total(view);
}

Action Plan::choose(const PlayerView& view, int count) const {
    if (view.legal.contains(Action::insure) && insures(count)) return Action::insure;
    const Action by_chart = chart.choose(view);
    if (by_chart == Action::decline) return by_chart;
    const auto advised_by = [&](const IndexPlay& index) {
        return index.advice_at(count) ? index.advice_at(count)->among(view.legal) : std::nullopt;
    };

    const ChartCell cell = cell_for(view);
    const IndexPlay* const giving_up = index_in(surrenders, cell);
    if ((giving_up != nullptr ? advised_by(*giving_up) : by_chart) == Action::surrender) return Action::surrender;
    const IndexPlay* const playing = index_in(indices, cell);
    if (playing == nullptr && giving_up == nullptr) return by_chart;

    if (const auto action = advised_by(playing != nullptr ? *playing : *giving_up)) return *action;
    if (!view.legal.contains(Action::split)) return Action::stand;
    PlayerView by_total = view;
    by_total.legal.remove(Action::split);
    return choose(by_total, count);
}

std::vector<int> Plan::turning_counts(const PlayerView& view) const {
    std::set<int> counts;
    for (const ChartCell& cell : {cell_of(view), cell_by_total(view)}) {
        for (const IndexPlay* index : {index_in(indices, cell), index_in(surrenders, cell)}) {
            if (index != nullptr) counts.insert(index->at);
        }
    }
    return {counts.begin(), counts.end()};
}

Chart Plan::chart_at(int count, const Rules& rules) const {
    Chart changed = chart;
    for (const ChartHand row : Chart::rows(rules.max_hands > 1)) {
        for (const ChartHand column : Chart::columns(rules.opponent)) {
            PlayerView view = typical_view(rules, row, column);
            if (turning_counts(view).empty()) {
                if (!chart.at(row, column)) changed.set(row, column, chart.advice_for(row, column));
                continue;
            }
            const Action first = choose(view, count);
            if (first == Action::double_down || first == Action::surrender) {
                view.legal.remove(Action::double_down);
                view.legal.remove(Action::surrender);
            }
            changed.set(row, column, {first, choose(view, count)});
        }
    }
    return changed;
}

const std::pair<const int, Money>& BetRamp::step_at(int count) const {
    const auto above = steps_.upper_bound(count);
    return *(above == steps_.begin() ? above : std::prev(above));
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

bool Strategy::bets_by_count() const {
    const auto amounts = bets_.steps() | std::views::values;
    return counts() && std::ranges::adjacent_find(amounts, std::not_equal_to()) != amounts.end();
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
