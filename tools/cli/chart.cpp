#include "cli/commands.hpp"

namespace blackjack {
namespace {

Json cells_json(const std::vector<ChartDifference>& cells, Opponent opponent, std::string_view other) {
    return Json::list(cells, [&](const ChartDifference& cell) {
        return Json::object({{"hand", row_label(cell.row)},
                             {"against", column_label(opponent, cell.column)},
                             {"chosen", advice_code(cell.own)},
                             {other, advice_code(cell.other)}});
    });
}

Json reading_json(const ReadChart& read, const std::vector<ChartDifference>& from_best) {
    return chart_json(read.chart)
        .add({{"filled_in", Json::list(read.filled_in, row_label)},
              {"differences", cells_json(from_best, read.chart.opponent(), "best")}});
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
        say("  {}: it has {}, where the best has {}", cell_label(rules.opponent, {cell.row, cell.column}),
            advice_code(cell.own), advice_code(cell.other));
}

int chosen_count(const std::string& given) {
    const auto count = parse_count(given);
    if (!count)
        throw Error(fmt::format("--count cannot be {}: give a whole count, such as 3 or -2; --strategy names the plan",
                                quote(given)));
    return *count;
}

void print_changes(const Strategy& strategy, int count, const std::vector<ChartDifference>& changed,
                   const Rules& rules) {
    if (changed.empty()) {
        say("\nAt this count the plan plays its chart in every cell.");
    } else {
        say("\n* The count changes {}:", count_of(std::ssize(changed), "cell"));
    }
    for (const ChartDifference& cell : changed)
        say("  {}: {}, not {}", cell_label(rules.opponent, {cell.row, cell.column}), advice_code(cell.own),
            advice_code(cell.other));
    if (rules.insurance) say("{}", strategy.plan()->insures(count) ? "Take insurance." : "Decline insurance.");
    const Money bet = strategy.bets().at(count);
    if (strategy.bets_by_count())
        say("{}", bet == Money{} ? "Sit the round out." : fmt::format("Bet {}.", money_text(bet)));
}

void show_at_count(const ChartFlags& flags, const Rules& rules) {
    const int count = chosen_count(*flags.count);
    const std::string plan_name = flags.strategy.value_or(usual_count);
    const Strategy strategy = choose_strategy_to_study(plan_name, rules, watch());
    if (!strategy.counts())
        throw Error(fmt::format("{} counts no cards: leave out --count, or give a plan", quote(plan_name)));
    const Plan& plan = *strategy.plan();
    const Chart chart = plan.chart_at(count, rules);
    const std::vector<ChartDifference> changed = differences(chart, plan.chart, rules);
    if (flags.format == OutputFormat::csv) {
        write_output(chart_csv(chart));
    } else if (flags.json) {
        say(chart_json(chart).add({{"count", count},
                                   {"changes", cells_json(changed, rules.opponent, "usual")},
                                   {"insure", only_if(rules.insurance, plan.insures(count))},
                                   {"bet", only_if(rules.betting, strategy.bets().at(count))}}));
    } else {
        print_chart(chart, rules,
                    fmt::format("{} at {},", quote(plan_name), count_text(count, plan.counting->true_count)), changed);
        print_changes(strategy, count, changed, rules);
    }
}

}  // namespace

Status run_chart(const ChartFlags& flags) {
    if (flags.json && flags.format == OutputFormat::csv)
        throw Error("--json and --format csv are two formats: give one");
    const Rules rules = flags.count ? flags.chosen_rules(rules_for_counting) : flags.chosen_rules();
    if (flags.count) {
        show_at_count(flags, rules);
        return Status::fine;
    }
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
