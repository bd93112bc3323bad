// Odds, charts, simulations and plans.
#include <blackjack/files.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/results.hpp>

namespace blackjack {
namespace {

/// One too large for 64 bits is written as a fraction.
Json amount_json(WideSum sum) {
    const auto narrow = static_cast<std::int64_t>(sum);
    return narrow == sum ? Json(narrow) : Json(static_cast<double>(sum));
}

Json count_json(const std::pair<const int, Sums>& entry) {
    const auto& [count, sums] = entry;
    return Json::object({{"count", count},
                         {"rounds", sums.rounds},
                         {"staked", amount_json(sums.staked)},
                         {"net", amount_json(sums.net)},
                         {"ev", sums.value()}});
}

Json estimate_json(const std::string& key, const std::optional<Estimate>& estimate) {
    if (!estimate) return Json::object();
    return Json::object(
        {{key, estimate->value}, {key + "_interval", Json::list(std::array{estimate->low, estimate->high})}});
}

Json index_json(const RankedIndex& index) {
    Json object = Json::object({{"hand", index.cell ? row_label(index.cell->first) : "insurance"},
                                {"up", index.cell ? column_label(Opponent::dealer, index.cell->second) : "A"},
                                {"at", index.play.at}});
    if (index.cell) object.add({{"play", advice_code(index.play.play)}, {"below", advice_code(index.play.below)}});
    return object.add({{"earns", index.earns}});
}

}  // namespace

Json values_json(const ActionValues& values) {
    Json actions = Json::object();
    for (const Action action : to_list(values.actions())) actions.add({{name(action), values[action]}});
    return Json::object({{"actions", actions}, {"best", values.best()}});
}

Json chart_json(const Chart& chart) {
    Json rows = Json::object();
    for (const ChartHand row : chart.rows()) {
        Json cells = Json::object();
        for (const ChartHand column : Chart::columns(chart.opponent()))
            cells.add({{column_label(chart.opponent(), column), advice_code(chart.advice_for(row, column))}});
        rows.add({{row_label(row), cells}});
    }
    return Json::object({{"chart", rows}});
}

Json totals_json(const Totals& totals, const std::string& seed, const BetRamp& bets, const Funds& funds) {
    Json object = tally_json({totals.wins, totals.losses, totals.pushes});
    object.add({{"net", amount_json(totals.net)},
                {"staked", amount_json(totals.staked)},
                {"ev", totals.value()},
                {"standard_error", totals.standard_error()},
                {"player_busts", totals.player_busts},
                {"dealer_busts", totals.dealer_busts},
                {"seed", seed},
                {"sat_out", totals.sat_out},
                {"average_bet", totals.average_bet()},
                {"per_round", totals.per_round()},
                {"per_round_error", totals.per_round_error()},
                {"per_round_sd", totals.deviation()}});
    object.merge(estimate_json("n0", n0_of(totals))).merge(estimate_json("score", score_of(totals)));
    if (funds.bankroll)
        object.merge(estimate_json("risk_of_ruin", risk_of_ruin(totals, bets, in_chips(*funds.bankroll))));
    if (funds.bankroll && funds.trip) {
        object.add({{"trip", funds.trip}});
        object.merge(estimate_json("trip_risk", risk_of_ruin(totals, bets, in_chips(*funds.bankroll), funds.trip)));
    }
    return object.add({{"by_count", Json::list(totals.by_count, count_json)}});
}

Json plan_json(const TriedPlan& tried, const CountQuality& quality, const PlanRequest& request) {
    const auto step_json = [](const auto& step) { return Json::object({{"count", step.first}, {"bet", step.second}}); };
    return Json::object({{"toml", plan_toml(tried.best, request)},
                         {"outlook", tried.best.outlook},
                         {"message", verdict_text(tried, request)},
                         {"bets", Json::list(tried.best.bets.steps(), step_json)},
                         {"indices", Json::list(tried.best.indices, index_json)},
                         {"effects_of_removal", Json::list(quality.effects_of_removal)},
                         {"betting_correlation", quality.betting_correlation},
                         {"insurance_correlation", quality.insurance_correlation},
                         {"per_round_sd_interval", Json::list(std::array{tried.deviation.low, tried.deviation.high})}});
}

}  // namespace blackjack
