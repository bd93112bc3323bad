#include "tools/cli/reports.hpp"

#include <blackjack/statistics.hpp>
#include <blackjack/rules.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/json.hpp>

namespace blackjack {
namespace {

Json cells_json(const Chart& chart) {
    Json rows;
    for (const ChartHand row : chart.rows()) {
        for (const ChartHand column : Chart::columns(chart.opponent()))
            rows[row_label(row)][column_label(chart.opponent(), column)] = advice_code(chart.advice_for(row, column));
    }
    return rows;
}

Json figures_json(const Figures& figures) {
    Json object{{"rounds", figures.rounds},
                {"stacked_rounds", figures.stacked_rounds},
                {"staked", figures.staked.hundredths},
                {"net", figures.net.hundredths},
                {"expected", in_hundredths(figures.expected())},
                {"decisions", figures.decisions},
                {"mistake_count", figures.mistake_count}};
    if (const auto deviations = figures.luck.in_deviations()) object["luck_sd"] = *deviations;
    if (const auto accuracy = figures.accuracy()) object["accuracy"] = *accuracy;
    return object;
}

Json finding_json(const Finding& finding) {
    Json object{{"test", name(finding.test)}, {"p", finding.p}, {"message", finding.what.sentence}};
    if (finding.game) object["game"] = *finding.game;
    return object;
}

}  // namespace

std::string presets_json() {
    Json listed;
    for (const Preset& each : presets())
        listed.push_back(
            {{"name", each.name}, {"summary", each.summary}, {"rules", rules_json(each.rules, newest_format)}});
    return json_line({{"presets", listed}});
}

std::string rule_keys_json(const Rules& rules) { return json_line(rules_json(rules, newest_format)); }

std::string round_value_json(double value, std::optional<double> with_best_play) {
    Json object{{"ev", value}};
    if (with_best_play) object["best_ev"] = *with_best_play;
    return json_line(object);
}

std::string action_values_json(const ActionValues& values, std::optional<Action> chosen) {
    Json object = values_json(values);
    if (chosen) object["chosen"] = name(*chosen);
    return json_line(object);
}

std::string chart_json(const Chart& chart) { return json_line({{"chart", cells_json(chart)}}); }

std::string read_chart_json(const ReadChart& read, const std::vector<ChartDifference>& from_best) {
    Json object{{"chart", cells_json(read.chart)}, {"filled_in", Json::array()}, {"differences", Json::array()}};
    for (const ChartHand row : read.filled_in) object["filled_in"].push_back(row_label(row));
    for (const ChartDifference& cell : from_best) {
        object["differences"].push_back({{"hand", row_label(cell.row)},
                                         {"against", column_label(read.chart.opponent(), cell.column)},
                                         {"chosen", advice_code(cell.own)},
                                         {"best", advice_code(cell.other)}});
    }
    return json_line(object);
}

void print_stats_json(bool ok, const Stats& stats, const Yardstick& yardstick) {
    LongList games;
    for (const GameStats& game : stats.games) {
        Json object{{"game", number(game.game)}};
        object.update(figures_json(game.figures));
        if (game.repeats_a_seed) object["repeats_seed"] = true;
        if (!game.damage.empty()) object.update({{"damaged", true}, {"message", game.damage}});
        games.add(json_line(object));
    }
    Json findings = Json::array();
    for (const Finding& finding : stats.conclusion.findings) findings.push_back(finding_json(finding));
    Json tests = Json::array();
    for (const TestResult& result : stats.conclusion.tests)
        tests.push_back({{"test", name(result.test)}, {"answer", name(result.answer)}, {"p", result.p}});
    games.print_in(json_line({{"ok", ok},
                              {"findings", findings},
                              {"tests", tests},
                              {"caveat", caveat_on(stats.conclusion)},
                              {"against", yardstick.name()},
                              {"total", figures_json(stats.conclusion.figures)},
                              {"games", Json::array()}}));
}

std::string simulation_json(const Totals& totals, const Setup& setup, const BetRamp& bets,
                            std::optional<std::int64_t> bankroll) {
    const auto amount = [](WideSum sum) {
        const auto narrow = static_cast<std::int64_t>(sum);
        return narrow == sum ? Json(narrow) : Json(static_cast<double>(sum));
    };
    Json object = tally_json({totals.wins, totals.losses, totals.pushes});
    object.update({{"net", amount(totals.net)},
                   {"staked", amount(totals.staked)},
                   {"ev", totals.value()},
                   {"standard_error", totals.standard_error()},
                   {"player_busts", totals.player_busts},
                   {"dealer_busts", totals.dealer_busts},
                   {"seed", setup.seed},
                   {"sat_out", totals.sat_out},
                   {"average_bet", totals.average_bet()},
                   {"per_round", totals.per_round()},
                   {"per_round_error", totals.per_round_error()},
                   {"per_round_sd", totals.deviation()}});
    const auto add = [&](const std::string& key, const std::optional<Estimate>& estimate) {
        if (!estimate) return;
        object[key] = estimate->value;
        object[key + "_interval"] = {estimate->low, estimate->high};  // an infinite end is written as null
    };
    add("n0", n0_of(totals));
    add("score", score_of(totals));
    if (bankroll) add("risk_of_ruin", risk_of_ruin(totals, bets, static_cast<double>(*bankroll)));
    object["by_count"] = Json::array();
    for (const auto& [count, takings] : totals.by_count)
        object["by_count"].push_back({{"count", count},
                                      {"rounds", takings.rounds},
                                      {"staked", amount(takings.staked)},
                                      {"net", amount(takings.net)},
                                      {"ev", takings.value()}});
    return json_line(object);
}

std::string hand_fault_json(const FaultyRow& row) {
    Json object{{"line", row.line}, {"message", row.message()}};
    if (row.is_unreadable()) return json_line(object);
    object["rules"] = Json::array();
    for (const ForeignFault& fault : row.faults) object["rules"].push_back(fault.rule);
    object["harmless"] = row.is_harmless();
    return json_line(object);
}

void print_check_json(const HandsSummary& summary, LongList& faults) {
    faults.print_in(json_line({{"ok", summary.ok()},
                               {"rounds", summary.rounds},
                               {"unreadable", summary.unreadable},
                               {"harmless", summary.harmless},
                               {"unchecked_columns", summary.unchecked_columns},
                               {"faults", Json::array()}}));
}

}  // namespace blackjack
