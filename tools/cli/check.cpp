#include "cli/commands.hpp"
#include "cli/test_report.hpp"

namespace blackjack {
namespace {

Json row_json(const FaultyRow& row, const Rules& rules) {
    Json object = Json::object({{"line", row.line}, {"message", row.message(rules)}});
    if (row.is_unreadable()) return object;
    const auto rule = [&](const ForeignFault& fault) { return rule_broken_by(fault, rules); };
    return object.add({{"rules", Json::list(row.faults, rule)}, {"harmless", row.is_harmless()}});
}

void print_summary(const HandsSummary& summary, const Rules& rules, const CheckFlags& flags) {
    if (!summary.unchecked_columns.empty())
        say("Columns not checked: {}", printable(list_of(summary.unchecked_columns)));
    if (summary.harmless > 0 && flags.lenient)
        say("Accepted {} with play that came after the bet was decided.", count_of(summary.harmless, "row"));
    say("{} under {}: {} sound, {}{}", count_of(summary.rounds, rules.boxes > 1 ? "round" : "hand"),
        rules_text(rules) + (flags.whole_chips ? ", in whole chips" : ""), with_commas(summary.sound()),
        paint(summary.ok() ? Ink::good : Ink::bad, with_commas(summary.faulty) + " faulty"),
        summary.unreadable > 0 ? fmt::format(", {} unreadable", with_commas(summary.unreadable)) : "");
    if (summary.harmless > 0 && summary.harmless == summary.faulty && !flags.lenient)
        say("None of these faults can change a result: --lenient accepts them.");
}

class RowReport {
public:
    RowReport(const CheckFlags& flags, const Rules& rules)
        : file_(display_name(flags.operands.front())), rules_(rules) {}

    void add(const FaultyRow& row) {
        const std::string place = fmt::format("{}:{}", file_, row.line);
        if (row.is_unreadable())
            unreadable_.add("rows that cannot be read",
                            [&](bool) { return std::vector{place + ": " + row.unreadable}; });
        for (const ForeignFault& fault : row.faults) {
            const std::string rule = "[" + rule_broken_by(fault, rules_) + "]";
            faults_.add(cause_text(fault, rules_) + " " + rule, [&](bool) {
                return std::vector{fmt::format("{}: {} {}", place, message(fault, rules_), paint(Ink::faint, rule))};
            });
        }
    }

    /// What cannot be read is an error, and goes to standard error even beside JSON.
    void show(bool as_text, JUnit& junit) const {
        for (const ShownCause& cause : faults_.shown("row")) {
            if (as_text) cause.print();
            junit.add(JUnit::Verdict::failure, cause);
        }
        for (const ShownCause& cause : unreadable_.shown("row")) {
            std::ranges::for_each(cause.lines, warn);
            junit.add(JUnit::Verdict::error, cause);
        }
    }

private:
    std::string file_;
    const Rules& rules_;
    FailuresByCause faults_;
    FailuresByCause unreadable_;
};

Status check_file(const CheckFlags& flags, JUnit& junit) {
    const Rules rules = flags.chosen_rules();
    const std::string& file = flags.operands.front();
    RowReport rows(flags, rules);
    LongList faults;
    const auto report = [&](const FaultyRow& row) {
        rows.add(row);
        if (flags.json) faults.add(row_json(row, rules));
    };
    const HandsOptions wanted{flags.columns, flags.lenient ? Harmless::accepted : Harmless::reported, flags.payouts()};
    const HandsSummary summary = check_hands(file, rules, wanted, report, watch());
    if (summary.rounds == 0) throw Error(display_name(file) + " has a header but no hands, so nothing was checked");

    rows.show(!flags.json, junit);
    if (summary.sound() > 0)
        junit.add(JUnit::Verdict::pass, "the rounds that are sound", count_of(summary.sound(), "round"));
    if (flags.json) {
        Json sums =
            Json::object({{"ok", summary.ok()}, {"rounds", summary.rounds}, {"unreadable", summary.unreadable}});
        sums.add({{"harmless", summary.harmless}, {"unchecked_columns", Json::list(summary.unchecked_columns)}});
        faults.print_in(sums, "faults");
    } else {
        print_summary(summary, rules, flags);
    }
    if (summary.unreadable > 0) return Status::unusable;
    return summary.ok() ? Status::fine : Status::fault;
}

}  // namespace

Status run_check(const CheckFlags& flags) {
    return JUnit::around(flags.junit, "check", [&](JUnit& junit) { return check_file(flags, junit); });
}

}  // namespace blackjack
