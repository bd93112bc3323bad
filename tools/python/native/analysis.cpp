// Odds, charts and plans.
#include <blackjack/files.hpp>
#include <blackjack/results.hpp>
#include <fmt/format.h>

#include "native/native.hpp"

namespace blackjack {
namespace {

using Text = std::optional<std::string>;
using Number = std::optional<std::int64_t>;

/// With a hand and a dealer, of that decision; otherwise of a round.
std::string odds_of(const Rules& rules, const std::optional<std::pair<std::string, std::string>>& sides,
                    const std::string& seen, const std::string& strategy_name, const py::object& on_progress) {
    return Job(on_progress).run([&](const Watch& watch) {
        const auto chart = lower_case(strategy_name) != "perfect"
                               ? std::optional(choose_chart(strategy_name, rules, {}, watch).chart)
                               : std::nullopt;
        const FixedPlay play = chart ? chart->as_play() : nullptr;
        if (!sides) return Json(round_value(rules, shoe_without(rules, parse_cards(seen)), play, watch)).text();
        const PlayerView view =
            view_of_named_cards(rules, parse_cards(sides->first), parse_cards(sides->second), parse_cards(seen));
        Json values = values_json(make_solver(rules, play)->values(view));
        return values.add({{"chosen", chart ? Json(chart->choose(view)) : Json()}}).text();
    });
}

std::pair<std::string, std::string> chart_of(const Rules& rules, const std::string& strategy_name,
                                             std::optional<int> count, const py::object& on_progress) {
    const Chart chart = Job(on_progress).run([&](const Watch& watch) {
        if (!count) return choose_chart(strategy_name, rules, {}, watch).chart;
        const Strategy strategy = choose_strategy_to_study(strategy_name, rules, watch);
        if (!strategy.counts())
            throw Error(fmt::format("{} counts no cards: leave out count, or give a plan", quote(strategy_name)));
        return strategy.plan()->chart_at(*count, rules);
    });
    return {chart_json(chart).text(), chart_csv(chart)};
}

PlanRequest request_of(const Rules& rules, const std::string& count, const Text& true_count, std::int64_t min_bet,
                       Number max_bet, Number bankroll, std::optional<double> risk, std::size_t indices,
                       std::optional<BoxNumber> box) {
    PlanRequest request{rules, choose_counting(count, rules.decks), {}, indices, box};
    request.bets = {{min_bet}, money_of(max_bet).value_or(usual_most({min_bet})), money_of(bankroll), risk};
    if (true_count) request.counting.true_count = choose_true_count("true_count", *true_count);
    return request;
}

/// The plan, and its trial.
std::pair<std::string, std::string> plan_of(const PlanRequest& request, const Setup& setup, Number rounds, int threads,
                                            std::int64_t trip, const py::object& on_progress) {
    return Job(on_progress).run([&](const Watch& watch) {
        const TriedPlan tried = tried_plan(request, {setup.seed, rounds, threads}, watch);
        const CountQuality quality = quality_of(request.counting, request.rules, tried.best.plan.chart, watch);
        return std::pair(plan_json(tried, quality, request).text(),
                         totals_json(tried.totals, setup.seed, tried.best.bets, {request.bets.bankroll, trip}).text());
    });
}

}  // namespace

void bind_analysis(py::module_& module) {
    module.attr("LARGEST_COUNT") = largest_count;
    module.attr("USUAL_INDEX_COUNT") = usual_index_count;
    py::class_<PlanRequest>(module, "PlanRequest").def(py::init(&request_of));
    module.def("odds", odds_of);
    module.def("chart", chart_of);
    module.def("plan", plan_of);
}

}  // namespace blackjack
