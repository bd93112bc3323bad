#include <blackjack/conform_lines.hpp>
#include <blackjack/transfer.hpp>
#include <fmt/ranges.h>

#include "cli/child_process.hpp"
#include "cli/commands.hpp"
#include "cli/markup.hpp"

namespace blackjack {
namespace {

// What `conform` found: for a person, as JSON, for CI, and as logs.

struct Findings {
    std::int64_t cases = 0;
    std::int64_t failed = 0;
    std::vector<FailureGroup> groups{};
    std::vector<std::filesystem::path> saved{};  ///< For each group, if they have been.
};

std::vector<std::string> story_of(const TestCase& test, const Voice& voice) {
    State state{.setup = std::make_shared<const Setup>(Setup{"", test.rules})};
    std::vector<std::string> sentences;
    for (const Event& event : test.events) {
        if (event.kind != Kind::round_start) sentences.push_back(tell(state, event, voice).sentence());
        apply(state.table, event);
    }
    return sentences;
}

std::string heading_of(const FailureGroup& group) {
    const std::string kind = (group.traits == 0 ? "In " : "When ") + cause_text(group);
    return fmt::format("{}, {} of {} fail{}", kind, with_commas(group.failed), count_of(group.alike, "case"),
                       group.failed == 1 ? "s" : "");
}

std::string setting_of(const Failure& failure) {
    return fmt::format("The smallest is case {}, under {}, with a stake of {}:", failure.id,
                       rules_text(failure.test.rules), money_text(failure.test.box().stake));
}

std::string with_unit(const Mismatch& mismatch) {
    return mismatch.part == Mismatch::Part::net ? "net, in hundredths" : std::string(name(mismatch.part));
}

std::string junit_suite(std::int64_t tests, std::int64_t failures, std::int64_t errors, const Html& cases) {
    return html(
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"blackjack conform\" "
               "tests=\"{}\" failures=\"{}\" errors=\"{}\">\n{}</testsuite>\n</testsuites>\n",
               tests, failures, errors, cases)
        .markup;
}

/// XML allows no control code, which `printable` has seen to, and not these two either.
std::string as_xml_text(const std::string& text) {
    return replace_all(replace_all(replace_all(text, "\uFFFE", "?"), "\uFFFF", "?"), "]]>", "]] >");
}

/// A case that is there already may have been edited, so it stays, and a different one takes the next free name.
std::filesystem::path save_case(const std::string& log, const std::filesystem::path& folder, std::int64_t id) {
    for (int copy = 1;; ++copy) {
        std::filesystem::path file =
            folder / fmt::format("case-{}{}.jsonl", id, copy == 1 ? "" : fmt::format("-{}", copy));
        if (!std::filesystem::exists(std::filesystem::symlink_status(file))) {
            OutputFile(file, {"a test"}).write(log);
            return file;
        }
        if (std::filesystem::is_regular_file(file) && start_of_file(file, log.size() + 1) == log) return file;
    }
}

/// Each group's smallest round, as the log of a stacked game.
void save_logs(Findings& findings, const std::filesystem::path& folder) {
    for (const FailureGroup& group : findings.groups) {
        const TestCase& test = group.smallest.test;
        const State after{.setup = std::make_shared<const Setup>(Setup{.seed = "", .rules = test.rules})};
        findings.saved.push_back(save_case(unrecorded_round_log(after, StartedBy::script, Timestamp{}, test.events),
                                           folder, group.smallest.id));
    }
}

void print_findings(const Findings& findings) {
    for (std::size_t index = 0; index < findings.groups.size(); ++index) {
        const FailureGroup& group = findings.groups[index];
        say("{}\n  {}", paint(Ink::bad, heading_of(group) + "."), setting_of(group.smallest));
        for (const std::string& sentence : story_of(group.smallest.test, narrator())) say("    {}", sentence);
        for (const Mismatch& mismatch : group.smallest.mismatches)
            say("  {}\n    ours    {}\n    theirs  {}", with_unit(mismatch), paint(Ink::good, mismatch.ours),
                paint(Ink::bad, mismatch.theirs));
        if (index < findings.saved.size()) say("  Saved as {}", display_name(findings.saved[index]));
        say("");
    }
    say("{}: {} passed, {}", count_of(findings.cases, "case"), with_commas(findings.cases - findings.failed),
        paint(findings.failed == 0 ? Ink::good : Ink::bad, with_commas(findings.failed) + " failed"));
}

Json mismatch_json(const Mismatch& each) {
    return Json::object({{"part", each.part}, {"ours", each.ours}, {"theirs", each.theirs}});
}

Json findings_json(const Findings& findings) {
    Json groups = Json::raw("[]");
    for (std::size_t index = 0; const FailureGroup& group : findings.groups) {
        const Failure& failure = group.smallest;
        groups.push(Json::object({{"cause", cause_text(group)},
                                  {"failed", group.failed},
                                  {"cases", group.alike},
                                  {"smallest", Json::raw(case_line(failure.id, failure.test, Expected::given))},
                                  {"story", Json::list(story_of(failure.test, {}))},
                                  {"mismatches", Json::list(failure.mismatches, mismatch_json)},
                                  {"saved", findings.saved.empty() ? Json() : findings.saved[index++].string()}}));
    }
    return Json::object(
        {{"ok", findings.failed == 0}, {"cases", findings.cases}, {"failed", findings.failed}, {"groups", groups}});
}

bool is_junit_report(const std::filesystem::path& file) {
    const std::string start = start_of_file(file, 4096);
    std::string_view text = start;
    take_prefix(text, "\uFEFF");
    for (text = trim(text); text.starts_with("<?") || text.starts_with("<!"); text = trim(text)) {
        const std::string_view ending = text.starts_with("<!--") ? "-->" : ">";
        if (text.find(ending) == std::string_view::npos) return false;
        text.remove_prefix(text.find(ending) + ending.size());
    }
    return text.starts_with("<testsuite");
}

/// A test for each group, and one for the cases that passed.
std::string junit_xml(const Findings& findings) {
    Html cases;
    for (const FailureGroup& group : findings.groups) {
        std::string details =
            fmt::format("{}\n{}\n", setting_of(group.smallest), fmt::join(story_of(group.smallest.test, {}), "\n"));
        for (const Mismatch& each : group.smallest.mismatches)
            details += fmt::format("{}: ours {}, theirs {}\n", with_unit(each), each.ours, each.theirs);
        cases += html("<testcase classname=\"conform\" name=\"{}\"><failure message=\"{}\">{}</failure></testcase>\n",
                      cause_text(group), heading_of(group), as_xml_text(details));
    }
    const std::int64_t passed = findings.cases - findings.failed;
    if (passed > 0)
        cases += html(
            "<testcase classname=\"conform\" name=\"the cases that pass\"><system-out>{}</system-out></testcase>\n",
            count_of(passed, "case"));
    return junit_suite(std::ssize(findings.groups) + (passed > 0 ? 1 : 0), std::ssize(findings.groups), 0, cases);
}

/// For a run that broke off, so that CI does not read an older file.
std::string junit_error_xml(const std::string& message) {
    return junit_suite(
        1, 0, 1,
        html("<testcase classname=\"conform\" name=\"the program answers\"><error message=\"{}\"/></testcase>\n",
             as_xml_text(message)));
}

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

Findings run_cases(const Cases& cases, const std::vector<std::string>& command) {
    end_in_order_on_interrupts();
    ChildProcess program(command);
    Diagnosis diagnosis;

    cases.for_each([&](std::int64_t id, const TestCase& test) {
        try {
            diagnosis.add({id, test, mismatches_in(program.ask(case_line(id, test, Expected::left_out)), id, test)});
        } catch (const Error& error) {
            throw Error(fmt::format("at case {}, {}", id, error.what()));
        }
    });
    return {diagnosis.cases(), diagnosis.failed(), diagnosis.groups()};
}

}  // namespace

Status run_conform(const ConformFlags& flags) {
    if (!flags.list && flags.command.empty())
        throw Error(
            "name the program to test after two dashes, as in `blackjack conform -- python3 adapter.py`; or give "
            "--list");
    const Cases cases(flags);
    if (flags.list) {
        cases.for_each([](std::int64_t id, const TestCase& test) { say("{}", case_line(id, test, Expected::given)); });
        return Status::fine;
    }

    finish_even_if_output_closes();
    if (std::error_code failure; flags.save && (std::filesystem::create_directories(*flags.save, failure), failure))
        throw Error(fmt::format("cannot make the folder {}: {}", display_name(*flags.save), failure.message()));
    std::optional<OutputFile> junit;
    if (flags.junit) junit.emplace(*flags.junit, OutputKind{"a JUnit report", is_junit_report}, watch().stop);
    Findings findings;
    try {
        findings = run_cases(cases, flags.command);
    } catch (const Error& error) {
        if (junit) junit->write(junit_error_xml(error.what()));
        throw;
    }
    if (flags.save) save_logs(findings, *flags.save);
    if (flags.json) {
        say(findings_json(findings));
    } else {
        print_findings(findings);
    }
    if (junit) junit->write(junit_xml(findings));
    return findings.failed == 0 ? Status::fine : Status::fault;
}

}  // namespace blackjack
