#include "cli/commands.hpp"

namespace blackjack {
namespace {

Json row_json(const FaultyRow& row, const Rules& rules) {
    Json object = Json::object({{"line", row.line}, {"message", row.message(rules)}});
    if (row.is_unreadable()) return object;
    const auto rule = [&](const ForeignFault& fault) { return rule_broken_by(fault, rules); };
    return object.add({{"rules", Json::list(row.faults, rule)}, {"harmless", row.is_harmless()}});
}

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

Status run_check(const CheckFlags& flags) {
    finish_even_if_output_closes();
    const Rules rules = flags.chosen_rules();
    const std::string file = display_name(flags.operands.front());
    LongList faults;
    const auto report = [&](const FaultyRow& row) {
        if (row.is_unreadable()) warn(fmt::format("{}:{}: {}", file, row.line, row.unreadable));
        if (flags.json) return faults.add(row_json(row, rules));
        for (const ForeignFault& fault : row.faults)
            say("{}:{}: {} {}", file, row.line, message(fault, rules),
                paint(Ink::faint, "[" + rule_broken_by(fault, rules) + "]"));
    };
    const HandsOptions wanted{flags.columns, flags.lenient ? Harmless::accepted : Harmless::reported};
    const HandsSummary summary = check_hands(flags.operands.front(), rules, wanted, report, watch());
    if (summary.rounds == 0) throw Error(file + " has a header but no hands, so nothing was checked");

    if (flags.json) {
        Json sums =
            Json::object({{"ok", summary.ok()}, {"rounds", summary.rounds}, {"unreadable", summary.unreadable}});
        sums.add({{"harmless", summary.harmless}, {"unchecked_columns", Json::list(summary.unchecked_columns)}});
        faults.print_in(sums, "faults");
    } else {
        print_summary(summary, rules, flags.lenient);
    }
    if (summary.unreadable > 0) return Status::unusable;
    return summary.ok() ? Status::fine : Status::fault;
}

}  // namespace blackjack
