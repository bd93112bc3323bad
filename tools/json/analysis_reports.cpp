#include "tools/json/analysis_reports.hpp"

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

std::string simulation_json(const Totals& totals, const Setup& setup) {
    Json object = tally_json({totals.wins, totals.losses, totals.pushes, totals.net});
    object.update({{"ev", totals.value()},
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
