#include <blackjack/rules.hpp>
#include <blackjack/text.hpp>
#include <blackjack/files.hpp>
#include "tools/cli/commands.hpp"
#include "tools/cli/reports.hpp"
#include "tools/cli/output.hpp"

namespace blackjack {
namespace {

void print_summary(const HandsSummary& summary, const Rules& rules, bool is_lenient) {
    if (!summary.unchecked_columns.empty())
        say("Columns not checked: {}", printable(list_of(summary.unchecked_columns)));
    if (summary.harmless > 0 && is_lenient)
        say("Accepted {} with play that came after the bet was decided.", count_of(summary.harmless, "row"));
    say("{} under {}: {} sound, {}{}", count_of(summary.rounds, rules.boxes > 1 ? "round" : "hand"), rules_text(rules),
        with_commas(summary.rounds - summary.faulty - summary.unreadable),
        paint(summary.ok() ? Ink::good : Ink::bad, with_commas(summary.faulty) + " faulty"),
        summary.unreadable > 0 ? fmt::format(", {} unreadable", with_commas(summary.unreadable)) : "");
    if (summary.harmless > 0 && summary.harmless == summary.faulty && !is_lenient)
        say("None of these faults can change a result: --lenient accepts them.");
}

}  // namespace

Status run_check(const Options& options) {
    finish_even_if_output_closes();
    const Rules rules = options.chosen_rules();
    const std::string file = display_name(options.operands.front());
    HandsReader reader(options.operands.front(), rules, parse_column_names(options.columns.value_or("")));
    LongList faults;
    const HandsSummary summary = check_hands(
        reader, rules, options.lenient ? Harmless::accepted : Harmless::reported, [&](const FaultyRow& row) {
            if (row.is_unreadable()) warn(fmt::format("{}:{}: {}", file, row.line, row.message()));
            if (options.json) {
                faults.add(hand_fault_json(row));
                return;
            }
            for (const ForeignFault& fault : row.faults)
                say("{}:{}: {} {}", file, row.line, fault.message, paint(Ink::faint, "[" + fault.rule + "]"));
        });
    if (summary.rounds == 0) throw Error(file + " has a header but no hands, so nothing was checked");

    if (options.json) {
        print_check_json(summary, faults);
    } else {
        print_summary(summary, rules, options.lenient);
    }
    if (summary.unreadable > 0) return Status::unusable;
    return summary.ok() ? Status::fine : Status::fault;
}

}  // namespace blackjack
