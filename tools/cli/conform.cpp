#include "engine/analysis/conformance/suite.hpp"
#include <blackjack/system.hpp>
#include "tools/cli/commands.hpp"
#include "tools/conform/findings.hpp"
#include <blackjack/conform_lines.hpp>
#include "tools/cli/child_process.hpp"
#include "tools/cli/output.hpp"
#include "tools/terminal/progress.hpp"
#include "tools/terminal/signals.hpp"

namespace blackjack {
namespace {

/// Where the cases come from. Bad rules and files are refused before any program is started.
class Cases {
public:
    explicit Cases(const Options& options) {
        if (!options.operands.empty() && (options.rules || !options.set.empty()))
            throw Error("a recorded game has its own rules: give either logs, or --rules and --set");
        for (const std::string& operand : options.operands) files_.push_back(GameFile::open(operand));
        if (files_.empty()) suite_ = make_suite(options.chosen_rules());
    }

    /// `use` is given each case's number, the case, and the share of them all that is done.
    void for_each(const std::function<void(std::int64_t, const TestCase&, double)>& use) const {
        std::int64_t id = 0;
        for (const TestCase& test : suite_) {
            ++id;
            use(id, test, static_cast<double>(id) / static_cast<double>(suite_.size()));
        }
        for_each_round([&](const Round& round, double share) {
            for (const TestCase& test : cases_of_round(round.after.rules(), round.events())) use(++id, test, share);
        });
        if (id == 0) throw Error("there is no finished round in those files, so nothing was tested");
    }

private:
    void for_each_round(const std::function<void(const Round&, double share)>& use) const {
        double all_events = 0;
        for (const GameFile& file : files_) {
            for (const GameId game : file.games()) all_events += static_cast<double>(file.events_in(game));
        }
        double events_done = 0;
        for (const GameFile& file : files_) {
            for (const GameId game : file.games()) {
                for (RoundReader rounds = file.rounds_of(game); const CheckedRound* round = rounds.next();) {
                    if (!round->is_sound())
                        throw Damage(fmt::format("in {}, {}", display_name(file.path()), round->damage()));
                    events_done += static_cast<double>(round->sound().records.size());
                    if (round->sound().finished()) use(round->sound(), events_done / all_events);
                }
            }
        }
    }

    std::vector<TestCase> suite_;
    std::vector<GameFile> files_;
};

Findings run_cases(const Cases& cases, const std::vector<std::string>& command) {
    end_in_order_on_interrupts();
    Subject subject(command);
    Diagnosis diagnosis;
    Progress progress;
    cases.for_each([&](std::int64_t id, const TestCase& test, double share) {
        try {
            diagnosis.add({id, test, mismatches_in(subject.ask(case_line(id, test, Expected::left_out)), id, test)});
        } catch (const Error& error) {
            throw Error(fmt::format("at case {}, {}", id, error.what()));
        }
        progress.show_share(share);
    });
    return {diagnosis.cases(), diagnosis.failed(), diagnosis.groups()};
}

}  // namespace

Status run_conform(const Options& options) {
    if (!options.list && options.command.empty())
        throw Error(
            "name the program to test after two dashes, as in `blackjack conform -- python3 adapter.py`; or give "
            "--list");
    const Cases cases(options);
    if (options.list) {
        cases.for_each([](std::int64_t id, const TestCase& test, double /*share*/) {
            say("{}", case_line(id, test, Expected::given));
        });
        return Status::fine;
    }

    finish_even_if_output_closes();
    if (std::error_code failure; options.save && (std::filesystem::create_directories(*options.save, failure), failure))
        throw Error(fmt::format("cannot make the folder {}: {}", display_name(*options.save), failure.message()));
    std::optional<OutputFile> junit;
    if (options.junit) junit.emplace(*options.junit, OutputKind{"a JUnit report", is_junit_report});
    Findings findings;
    try {
        findings = run_cases(cases, options.command);
    } catch (const Error& error) {
        if (junit) junit->write(junit_error_xml(error.what()));
        throw;
    }
    if (options.save) save_logs(findings, *options.save);
    if (options.json) {
        say("{}", findings_json(findings));
    } else {
        print_findings(findings);
    }
    if (junit) junit->write(junit_xml(findings));
    return findings.failed == 0 ? Status::fine : Status::fault;
}

}  // namespace blackjack
