#include <utility>

#include "blackjack/error.hpp"
#include "engine/rules/keys.hpp"
#include "store/exchange/charts/chart_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/analysis_reports.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

Ink ink_for(Action action) {
    switch (action) {
    case Action::hit: return Ink::hit;
    case Action::double_down: return Ink::double_down;
    case Action::split: return Ink::split;
    case Action::surrender: return Ink::surrender;
    default: return Ink::stand;
    }
}

void print_chart(const Chart& chart, const Rules& rules) {
    const auto columns = Chart::columns(chart.opponent());
    std::string heading = fmt::format("{:<8}", "");
    for (const ChartHand column : columns) heading += fmt::format("{:^4}", column_label(chart.opponent(), column));
    say("The best chart for {}. Columns: the {}.", rules_text(rules),
        chart.opponent() == Opponent::dealer ? "dealer's up card" : "rival's total, hard (H) or soft (S)");

    std::optional<ChartHand::Type> section;
    for (const ChartHand row : chart.rows()) {
        if (std::exchange(section, row.type) != row.type) say("\n{}", paint(Ink::bold, heading));
        std::string line = fmt::format("{:<8}", row_label(row));
        for (const ChartHand column : columns) {
            const Advice advice = chart.at(row, column).value_or(Advice{});
            line += paint(ink_for(advice.first), fmt::format(" {:<3}", advice_code(advice)));
        }
        say("{}", line);
    }
    say("\nH hit, S stand, D double, P split, R surrender. A small letter is for when the first choice is not "
        "allowed.");
    if (rules.charlie > 0)
        say("A chart sees totals alone. One card short of a Charlie, `blackjack odds` often says to hit on.");
}

}  // namespace

Status run_chart(const Options& options) {
    if (options.json && options.format == OutputFormat::csv)
        throw Error("--json and --format csv are two formats: give one");
    const Rules rules = options.chosen_rules();
    const Chart chart = best_chart(rules);
    if (options.json) {
        say("{}", chart_json(chart));
    } else if (options.format == OutputFormat::csv) {
        write_output(chart_csv(chart));
    } else {
        print_chart(chart, rules);
    }
    return Status::fine;
}

}  // namespace blackjack
