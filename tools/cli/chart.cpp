#include "cli/commands.hpp"

namespace blackjack {
namespace {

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

Json reading_json(const ReadChart& read, const std::vector<ChartDifference>& from_best) {
    const auto cell_json = [&](const ChartDifference& cell) {
        return Json::object({{"hand", row_label(cell.row)},
                             {"against", column_label(read.chart.opponent(), cell.column)},
                             {"chosen", advice_code(cell.own)},
                             {"best", advice_code(cell.other)}});
    };
    return chart_json(read.chart)
        .add({{"filled_in", Json::list(read.filled_in, row_label)}, {"differences", Json::list(from_best, cell_json)}});
}

Ink ink_for(Action action) {
    switch (action) {
    case Action::hit: return Ink::hit;
    case Action::double_down: return Ink::double_down;
    case Action::split: return Ink::split;
    case Action::surrender: return Ink::surrender;
    default: return Ink::stand;
    }
}

void print_chart(const Chart& chart, const Rules& rules, std::string_view title,
                 const std::vector<ChartDifference>& marked) {
    const auto columns = Chart::columns(chart.opponent());
    std::string heading = fmt::format("{:<8}", "");
    for (const ChartHand column : columns) heading += fmt::format("{:^4}", column_label(chart.opponent(), column));
    say("{} for {}. Columns: the {}.", title, rules_text(rules),
        chart.opponent() == Opponent::dealer ? "dealer's up card" : "rival's total, hard (H) or soft (S)");

    std::optional<ChartHand::Type> section;
    for (const ChartHand row : chart.rows()) {
        if (std::exchange(section, row.type) != row.type) say("\n{}", paint(Ink::bold, heading));
        std::string line = fmt::format("{:<8}", row_label(row));
        for (const ChartHand column : columns) {
            const Advice advice = chart.at(row, column).value_or(Advice{});
            const bool is_marked = std::ranges::any_of(
                marked, [&](const ChartDifference& cell) { return cell.row == row && cell.column == column; });
            line += paint(ink_for(advice.first), fmt::format(" {:<3}", advice_code(advice) + (is_marked ? "*" : "")));
        }
        say("{}", line);
    }
    say("\nH hit, S stand, D double, P split, R surrender. A small letter is for when the first choice is not "
        "allowed.");
    if (rules.charlie > 0)
        say("A chart sees totals alone. One card short of a Charlie, `blackjack odds` often says to hit on.");
}

void print_reading(const ReadChart& read, const std::vector<ChartDifference>& found, const Rules& rules) {
    std::vector<std::string> filled(read.filled_in.size());
    std::ranges::transform(read.filled_in, filled.begin(), row_label);
    if (!filled.empty()) say("\nFilled in, because the file has no row: {}.", list_of(filled));
    if (found.empty()) {
        say("\nUnder these rules it plays as the best chart does.");
        return;
    }
    say("\n* Under these rules it differs from the best chart in {}:", count_of(std::ssize(found), "cell"));
    for (const ChartDifference& cell : found)
        say("  {} against {}: it has {}, where the best has {}", row_label(cell.row),
            column_label(rules.opponent, cell.column), advice_code(cell.own), advice_code(cell.other));
}

}  // namespace

Status run_chart(const Flags& flags) {
    if (flags.json && flags.format == OutputFormat::csv)
        throw Error("--json and --format csv are two formats: give one");
    const Rules rules = flags.chosen_rules();
    const ReadChart read = choose_chart(flags.strategy.value_or("basic"), rules, {}, watch());
    if (flags.format == OutputFormat::csv) {
        write_output(chart_csv(read.chart));
        return Status::fine;
    }
    const bool is_the_best = lower_case(flags.strategy.value_or("basic")) == "basic";
    const auto found =
        is_the_best ? std::vector<ChartDifference>() : differences(read.chart, best_chart(rules, watch()), rules);
    if (flags.json) {
        say(flags.strategy ? reading_json(read, found) : chart_json(read.chart));
        return Status::fine;
    }
    print_chart(read.chart, rules, flags.strategy ? quote(*flags.strategy) + ", as it is read" : "The best chart",
                found);
    if (flags.strategy) print_reading(read, found, rules);
    return Status::fine;
}

}  // namespace blackjack
