#include <blackjack/test_suite.hpp>
#include <blackjack/transfer.hpp>

#include "cli/child_process.hpp"
#include "cli/commands.hpp"
#include "cli/conform_findings.hpp"

namespace blackjack {
namespace {

/// Bad rules and files are refused before any program is started.
ConformCases chosen_cases(const ConformFlags& flags) {
    if (flags.operands.empty()) return ConformCases(flags.chosen_rules());
    if (flags.rules || !flags.set.empty())
        throw Error("a recorded game has its own rules: give either logs, or --rules and --set");
    std::vector<std::filesystem::path> files;
    for (const std::string& path : flags.operands) {
        const auto found = records_under(path, watch());
        if (found.empty()) throw Error(display_name(path) + " holds no logs (*.jsonl) or databases");
        files.insert(files.end(), found.begin(), found.end());
    }
    return ConformCases(files, watch());
}

/// The program under test is what hears of a stop.
Watch progress_alone() { return {.progress = watch().progress}; }

ConformFindings run_cases(const ConformCases& cases, const ConformFlags& flags, KnownFile& known) {
    end_in_order_on_interrupts();
    ChildProcess program(flags.command);
    const auto ask = [&](const std::string& line) { return program.ask(line); };
    return conform(cases, ask, {flags.payouts(), known.differences()}, progress_alone());
}

/// Each group's smallest round, as the log of a stacked game.
void save_logs(ConformFindings& findings, const std::filesystem::path& folder) {
    for (const FailureGroup& group : findings.groups) {
        const TestCase& test = group.smallest.test;
        const State after{.setup = std::make_shared<const Setup>(Setup{.seed = "", .rules = test.rules})};
        findings.saved.push_back(save_test(folder, fmt::format("case-{}", group.smallest.id),
                                           unrecorded_round_log(after, StartedBy::script, Timestamp{}, test.events)));
    }
}

Status test_program(const ConformFlags& flags, JUnit& junit) {
    if (flags.command.empty())
        throw Error(
            "name the program to test after two dashes, as in `blackjack conform -- python3 adapter.py`; or give "
            "--list");
    const ConformCases cases = chosen_cases(flags);
    if (!flags.known && flags.update)
        throw Error("--update writes the file of known differences: name it with --known");
    KnownFile known(flags.known, flags.update, watch().stop);
    if (flags.save) make_folder(*flags.save);

    ConformFindings findings = run_cases(cases, flags, known);
    if (flags.save) save_logs(findings, *flags.save);
    known.update(findings);
    if (flags.json) {
        say(findings_json(findings));
    } else {
        print_findings(findings);
    }
    add_findings(findings, junit);
    return findings.ok() ? Status::fine : Status::fault;
}

}  // namespace

Status run_conform(const ConformFlags& flags) {
    if (!flags.list)
        return JUnit::around(flags.junit, "conform", [&](JUnit& junit) { return test_program(flags, junit); });
    chosen_cases(flags).for_each(
        [](std::int64_t id, const TestCase& test) { say("{}", case_line(id, test, Expected::given)); },
        progress_alone());
    return Status::fine;
}

}  // namespace blackjack
