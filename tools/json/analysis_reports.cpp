#include "tools/json/analysis_reports.hpp"

#include "engine/analysis/statistics/wording.hpp"
#include "engine/rules/keys.hpp"
#include "engine/wording/notation.hpp"
#include "store/format/json.hpp"
#include "tools/json/tally_json.hpp"

namespace blackjack {
namespace {

Json values_json(const ActionValues& values) {
    Json actions = Json::object();
    for (const Action action : to_list(values.actions())) actions[std::string(name(action))] = values[action];
    return {{"actions", actions}, {"best", name(values.best())}};
}

/// Like every other amount in our JSON.
double in_hundredths(double chips) { return chips * static_cast<double>(one_chip.hundredths); }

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

std::string round_value_json(double value) { return json_line({{"ev", value}}); }

std::string action_values_json(const ActionValues& values) { return json_line(values_json(values)); }

std::string chart_json(const Chart& chart) {
    Json rows;
    for (const ChartHand row : chart.rows()) {
        for (const ChartHand column : Chart::columns(chart.opponent()))
            rows[row_label(row)][column_label(chart.opponent(), column)] =
                advice_code(chart.at(row, column).value_or(Advice{}));
    }
    return json_line({{"chart", rows}});
}

std::string review_json(GameId game, const Review& review) {
    Json grades = Json::array();
    for (const Grade& grade : review.listed) {
        Json object{{"round", grade.round}, {"seq", grade.seq}, {"chosen", name(grade.chosen)}};
        if (grade.box) object["box"] = *grade.box;
        object.update(values_json(grade.values));
        object.update({{"cost", in_hundredths(grade.cost())}, {"message", grade_text(grade)}});
        grades.push_back(std::move(object));
    }
    const Account& account = review.account;
    return json_line({{"game", number(game)},
                      {"rounds", review.rounds},
                      {"decisions", review.decisions},
                      {"mistake_count", review.mistake_count},
                      {"staked", account.staked.hundredths},
                      {"net", account.net.hundredths},
                      {"edge", in_hundredths(account.edge)},
                      {"mistakes", in_hundredths(account.mistakes)},
                      {"luck", in_hundredths(account.luck())},
                      {"grades", grades}});
}

void print_stats_json(bool ok, const Stats& stats) {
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
                              {"total", figures_json(stats.conclusion.figures)},
                              {"games", Json::array()}}));
}

std::string simulation_json(const Totals& totals, const Setup& setup) {
    Json object = tally_json({totals.wins, totals.losses, totals.pushes, totals.net});
    object.update({{"staked", totals.staked.hundredths},
                   {"ev", totals.value()},
                   {"standard_error", totals.standard_error()},
                   {"player_busts", totals.player_busts},
                   {"dealer_busts", totals.dealer_busts},
                   {"seed", setup.seed}});
    return json_line(object);
}

std::string hand_fault_json(std::int64_t line, const std::string& message) {
    return json_line({{"line", line}, {"message", message}});
}

void print_check_json(bool ok, std::int64_t hands, std::int64_t unreadable, LongList& faults) {
    faults.print_in(json_line({{"ok", ok}, {"rounds", hands}, {"unreadable", unreadable}, {"faults", Json::array()}}));
}

}  // namespace blackjack
