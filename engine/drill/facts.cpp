// What there is to learn in a chart or a plan, and which of it a recorded round got wrong.
#include <blackjack/drill.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

bool is_only_ever_a_pair(ChartHand row) {
    return row == ChartHand{ChartHand::Type::hard, 4} || row == ChartHand{ChartHand::Type::soft, 12};
}

Fact cell_fact(const Chart& chart, ChartCell cell) {
    const ChartHand row = cell.first;
    const Advice advice = chart.advice_for(row, cell.second);
    const auto is_alike = [&](ChartHand column) { return chart.advice_for(row, column) == advice; };
    return {.topic = topic_of(row),
            .name = fmt::format("{}: {}", cell_label(chart.opponent(), cell), advice_code(advice)),
            .cell = cell,
            .is_obvious =
                row.type != ChartHand::Type::pair && std::ranges::all_of(Chart::columns(chart.opponent()), is_alike)};
}

Fact index_fact(const Plan& plan, ChartCell cell, const IndexPlay& index) {
    return {Topic::indices,
            fmt::format("{}: {} at {}, else {}", cell_label(plan.chart.opponent(), cell), advice_code(index.play),
                        index.at, advice_code(index.below)),
            cell, index};
}

/// A plan from elsewhere may have an index for a double or a split that these rules forbid.
bool changes_play(const Rules& rules, ChartCell cell, const IndexPlay& index) {
    const ActionSet legal = typical_view(rules, cell.first, cell.second).legal;
    if (cell.first.type == ChartHand::Type::pair && !legal.contains(Action::split)) return false;
    return !index.play || !index.below || index.play->among(legal) != index.below->among(legal);
}

/// Null if the list has none for this cell that makes a difference under these rules.
const IndexPlay* index_to_learn(const std::map<ChartCell, IndexPlay>& list, const Rules& rules, ChartCell cell) {
    const auto found = list.find(cell);
    return found != list.end() && changes_play(rules, cell, found->second) ? &found->second : nullptr;
}

Fact insurance_fact(const Plan& plan) {
    if (!plan.insure_at) return {.topic = Topic::indices, .name = "insurance: never", .is_obvious = true};
    const IndexPlay index{*plan.insure_at, Advice{Action::insure, Action::insure},
                          Advice{Action::decline, Action::decline}};
    return {Topic::indices, fmt::format("insurance: at {}", index.at), std::nullopt, index};
}

Fact bet_fact(const std::pair<const int, Money>& step) {
    return {.topic = Topic::bets,
            .name = fmt::format("bet: {} at {}", money_text(step.second), step.first),
            .count = step.first};
}

Fact fact_behind(const Plan& plan, const Rules& rules, const Grade& grade) {
    if (grade.values.actions().contains(Action::decline)) return insurance_fact(plan);
    PlayerView view{.dealer = grade.opponent, .legal = grade.values.actions()};
    view.hands.push_back({.cards = grade.hand});
    const ChartCell cell = plan.cell_for(view);
    const bool turns_on_surrender = grade.chosen == Action::surrender || grade.advised == Action::surrender;
    const IndexPlay* const playing = index_to_learn(plan.indices, rules, cell);
    const IndexPlay* const giving_up = index_to_learn(plan.surrenders, rules, cell);
    if (giving_up != nullptr && (turns_on_surrender || playing == nullptr)) return index_fact(plan, cell, *giving_up);
    if (playing != nullptr) return index_fact(plan, cell, *playing);
    return cell_fact(plan.chart, cell_of(view));
}

}  // namespace

std::vector<Fact> facts_of(const Strategy& strategy, const Rules& rules) {
    const Plan& plan = strategy.plan().value();
    std::vector<Fact> facts;
    for (const ChartHand row : Chart::rows(rules.max_hands > 1)) {
        if (rules.max_hands > 1 && is_only_ever_a_pair(row)) continue;
        for (const ChartHand column : Chart::columns(rules.opponent)) {
            const PlayerView view = typical_view(rules, row, column);
            const ChartCell cell = plan.cell_for(view);
            const bool is_learnt_as_index = index_to_learn(plan.indices, rules, cell) != nullptr ||
                                            index_to_learn(plan.surrenders, rules, cell) != nullptr;
            if (view.legal.contains(Action::hit) && !is_learnt_as_index)
                facts.push_back(cell_fact(plan.chart, {row, column}));
        }
    }
    for (const auto* list : {&plan.indices, &plan.surrenders}) {
        for (const auto& [cell, index] : *list) {
            if (changes_play(rules, cell, index)) facts.push_back(index_fact(plan, cell, index));
        }
    }
    if (rules.insurance) facts.push_back(insurance_fact(plan));
    if (rules.betting && strategy.bets_by_count())
        std::ranges::transform(strategy.bets().steps(), std::back_inserter(facts), bet_fact);
    return facts;
}

std::vector<Fact> facts_missed(RoundGrader& grader, const State& before, std::span<const Event> events,
                               std::optional<BoxNumber> only) {
    const auto strategy = grader.yardstick().strategy_for(before.rules());
    std::vector<Fact> missed;
    if (const auto bet = grade_bet(grader.yardstick(), before, events, only); bet && !bet->is_right())
        missed.push_back(bet_fact(strategy->bets().step_at(bet->count.count)));
    for (const Grade& grade : grader.grades(before, events, only)) {
        if (grade.is_mistake()) missed.push_back(fact_behind(strategy->plan().value(), before.rules(), grade));
    }
    return missed;
}

}  // namespace blackjack
