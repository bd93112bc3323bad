#include <blackjack/conform_lines.hpp>
#include <blackjack/test_suite.hpp>
#include <blackjack/transfer.hpp>

#include "cli/child_process.hpp"
#include "cli/commands.hpp"
#include "cli/conform_findings.hpp"

namespace blackjack {
namespace {

/// Where the cases come from. Bad rules and files are refused before any program is started.
class Cases {
public:
    explicit Cases(const ConformFlags& flags) {
        if (!flags.operands.empty() && (flags.rules || !flags.set.empty()))
            throw Error("a recorded game has its own rules: give either logs, or --rules and --set");
        for (const std::string& operand : flags.operands) files_.push_back(GameFile::open(operand, watch()));
        if (files_.empty()) suite_ = make_suite(flags.chosen_rules());
    }

    /// `use` is given each case's number, and the case.
    void for_each(const std::function<void(std::int64_t, const TestCase&)>& use) const {
        std::int64_t id = 0;
        const Watch progress{.progress = watch().progress};  // the program under test is what hears of a stop
        for (const TestCase& test : suite_) {
            use(++id, test);
            progress.report("testing", id, std::ssize(suite_));
        }
        for (std::size_t done = 0; const GameFile& file : files_) {
            file.for_each_round(
                file.games(), progress.part(done++, files_.size()), [&](GameId, const CheckedRound& checked) {
                    if (!checked.is_sound())
                        throw Damage(
                            fmt::format("in {}, {}", display_name(file.path()), damage_text(checked.damage())));
                    const Round& round = checked.sound();
                    if (!round.finished()) return;
                    for (const TestCase& test : cases_of_round(round.after.rules(), round.events())) use(++id, test);
                });
        }
        if (id == 0) throw Error("there is no finished round in those files, so nothing was tested");
    }

private:
    std::vector<TestCase> suite_;
    std::vector<GameFile> files_;
};

ConformFindings run_cases(const Cases& cases, const ConformFlags& flags, std::optional<KnownDifferences>& known) {
    end_in_order_on_interrupts();
    ChildProcess program(flags.command);
    ConformFindings findings{.payouts = flags.payouts()};
    Diagnosis diagnosis;
    cases.for_each([&](std::int64_t id, const TestCase& test) {
        Answer answer;
        try {
            answer = judge_answer(program.ask(case_line(id, test, Expected::left_out)), id, test, flags.payouts());
        } catch (const Error& error) {
            throw Error(fmt::format("at case {}, {}", id, error.what()));
        }
        Failure result{id, test, std::move(answer.mismatches)};
        if (answer.skip) {
            ++findings.skips[*answer.skip];
        } else if (known && known->take(result)) {
            ++findings.known;
        } else {
            ++(result.mismatches.empty() ? findings.passed : findings.failed);
            findings.rounded += answer.is_rounded ? 1 : 0;
            diagnosis.add(std::move(result));
        }
    });
    findings.groups = diagnosis.groups();
    findings.gone = known ? known->gone() : 0;
    return findings;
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

std::optional<KnownDifferences> known_differences(const ConformFlags& flags) {
    if (!flags.known && flags.update)
        throw Error("--update writes the file of known differences: name it with --known");
    if (!flags.known) return std::nullopt;
    if (std::error_code unreachable; std::filesystem::exists(*flags.known, unreachable))
        return KnownDifferences(*flags.known);
    if (flags.update) return KnownDifferences();
    throw Error(display_name(*flags.known) + " is not there: add --update to write it from this run");
}

Status test_program(const ConformFlags& flags, JUnit& junit) {
    if (flags.command.empty())
        throw Error(
            "name the program to test after two dashes, as in `blackjack conform -- python3 adapter.py`; or give "
            "--list");
    const Cases cases(flags);
    std::optional<KnownDifferences> known = known_differences(flags);
    std::optional<OutputFile> update;
    if (flags.update) update.emplace(*flags.known, OutputKind{"known differences", OutputKind::any_file}, watch().stop);
    if (flags.save) make_folder(*flags.save);

    ConformFindings findings = run_cases(cases, flags, known);
    if (flags.save) save_logs(findings, *flags.save);
    if (update && !findings.is_all_skipped()) {
        update->write(known->updated(findings.groups));
        findings.updated = flags.known;
    }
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
    Cases(flags).for_each(
        [](std::int64_t id, const TestCase& test) { say("{}", case_line(id, test, Expected::given)); });
    return Status::fine;
}

}  // namespace blackjack
