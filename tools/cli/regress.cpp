#include <blackjack/test_suite.hpp>

#include "cli/commands.hpp"
#include "cli/test_report.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

/// A log, or one game of a database, and how it fared.
struct RegressionTest {
    fs::path file;
    std::optional<GameId> game{};
    Sight sight = Sight::all_cards;  ///< A log's secrets lie open in its text, and whoever mends a test needs them.
    std::optional<Regression> found{};
    std::string not_tried{};  ///< Why: it is no record, or cannot have the rules that are being tried.
    std::optional<Rerecording> update{};

    bool ok() const { return !found && not_tried.empty(); }
    Secrets secrets() const { return {sight, found->place.game_is_open}; }
    std::string label() const {
        return game ? fmt::format("{}, game {}", display_name(file), number(*game)) : display_name(file);
    }
    /// In the log, of what was found.
    std::int64_t line() const {
        const std::vector<Record>& records = found->place.round.records;
        return records.empty() ? 0 : records[std::min(found->place.index, records.size() - 1)].line;
    }
};

Json test_json(const RegressionTest& test) {
    Json object = Json::object({{"file", test.file.string()}, {"game", test.game}, {"ok", test.ok()}});
    object.add({{"not_tried", unless_empty(test.not_tried)}});
    if (const auto& change = test.update) {
        Json counts =
            Json::object({{"rounds_changed", change->rounds_changed}, {"choices_dropped", change->choices_dropped}});
        object.add({{"updated", counts.add({{"choices_added", change->choices_added}})}});
    }
    if (!test.found) return object;
    const PlaceInRound& place = test.found->place;
    const Change change = test.found->change(test.secrets());
    object.add(
        {{"line", only_if(!test.game, test.line())}, {"round", place.round.number}, {"message", test.found->reason()}});
    object.add(
        {{"cause", change.cause}, {"change", unless_empty(change.words)}, {"recorded", place.line(test.secrets())}});
    return object.add({{"expected", unless_empty(test.found->expected_line(test.secrets()))}});
}

/// What differs, and then if wanted the round that led up to it.
std::vector<std::string> failure_lines(const RegressionTest& test, const Change& change, bool with_round) {
    const Regression& found = *test.found;
    std::vector lines{fmt::format("{}: round {}: {}",
                                  test.game ? test.label() : fmt::format("{}:{}", test.label(), test.line()),
                                  found.place.round.number, change.words.empty() ? found.reason() : change.words)};
    if (with_round) std::ranges::move(round_so_far(found.place, test.secrets()), std::back_inserter(lines));
    if (change.words.empty())
        std::ranges::move(comparison_lines(found.place.line(test.secrets()), found.expected_line(test.secrets())),
                          std::back_inserter(lines));
    return lines;
}

std::string update_text(const Rerecording& change) {
    return fmt::format("{} of {} changed, {} dropped and {} added; net {} is now {}", change.rounds_changed,
                       count_of(change.rounds, "round"), count_of(change.choices_dropped, "choice"),
                       change.choices_added, signed_money_text(change.net_before), signed_money_text(change.net_after));
}

/// `--rules` replaces a game's rules, and `--set` alone changes its own.
RuleChange chosen_change(const TestFlags& flags) {
    if (flags.rules) return [rules = flags.chosen_rules()](const Rules& /*own*/) { return rules; };
    if (flags.set.empty()) return {};
    with_changes({}, flags.set);  // a bad key is refused at once
    return [&flags](const Rules& own) { return with_changes(own, flags.set); };
}

/// So that a folder is never left with two sets of rules.
void require_adoptable(const fs::path& log, const RuleChange& change) try {
    if (changes_rules_of(log, change)) rehearse_rerecording(log, change);
} catch (const Error& error) {
    throw Error(fmt::format("{} cannot take these rules, so no log was changed; move it aside to update the rest: {}",
                            display_name(log), error.what()));
}

/// A fair game's log in a folder is in the way only if it has to change.
void require_updatable(const fs::path& file, bool is_named, const RuleChange& change) {
    if (GameFile::is_database(file))
        throw Error(display_name(file) + " is a database, whose events never change: --update takes only logs");
    if (is_named) require_rerecordable(file);
    require_adoptable(file, change);
}

/// The database, or why it cannot be used, as when it is another program's.
std::variant<GameFile, Error> try_to_open(const fs::path& database) try {
    return GameFile::open_database(database, watch());
} catch (const Damage&) {
    throw;
} catch (const Error& error) {
    watch().check();
    return error;
}

bool holds_tests(const fs::path& file, bool is_named) {
    if (!GameFile::is_database(file)) return true;
    const auto opened = is_named ? GameFile::open_database(file, watch()) : try_to_open(file);
    const auto* const database = std::get_if<GameFile>(&opened);
    return database != nullptr && !database->games().empty();
}

/// Bad operands are refused before anything is tested or updated.
std::vector<fs::path> files_to_test(const TestFlags& flags, const RuleChange& change) {
    std::vector<fs::path> files;
    for (const std::string& path : flags.operands) {
        bool has_tests = false;
        for (const fs::path& file : records_under(path)) {
            if (flags.update) require_updatable(file, file == path, change);
            has_tests = has_tests || holds_tests(file, file == path);
            files.push_back(file);
        }
        if (!has_tests) throw Error(display_name(path) + " holds no logs (*.jsonl) or games, so nothing was tested");
    }
    return files;
}

class TestRun {
public:
    TestRun(const TestFlags& flags, JUnit& junit) : flags_(flags), change_(chosen_change(flags)), junit_(junit) {}

    Status run() {
        for (const fs::path& file : files_to_test(flags_, change_)) {
            if (GameFile::is_database(file)) {
                test_database(file);
            } else {
                test_log(file);
            }
        }
        const bool ok = failed_ + not_tried_ == 0;
        if (flags_.json) {
            reports_.print_in(Json::object({{"ok", ok}}), "logs");
        } else {
            print_summary();
        }
        if (not_tried_ > 0) return Status::unusable;
        return ok ? Status::fine : Status::fault;
    }

private:
    void replay(RegressionTest& test, RoundReader rounds) const try {
        test.found = find_regression(under_other_rules(std::move(rounds), change_, test.sight));
    } catch (const Error& error) {
        if (error.cause != Cause::rules_do_not_fit) throw;
        test.not_tried = error.what();
    }

    void test_log(const fs::path& file) {
        RegressionTest test{file};
        try {
            replay(test, read_log_for_its_play(file, watch()));
        } catch (const Error& error) {
            // A stray file in a folder must not hide how the rest have done.
            if (error.cause != Cause::not_a_log || std::ranges::count(flags_.operands, file.string()) > 0) throw;
            test.not_tried = error.what();
            report(test, "these are no logs");
            return;
        }
        if (flags_.update) update(test);
        report(test);
    }

    /// Other rules are tried only on a game that is sound under its own, since the trial reads no seal.
    void test_database(const fs::path& file) {
        const auto opened = try_to_open(file);
        if (const auto* const error = std::get_if<Error>(&opened))
            return report({.file = file, .not_tried = error->what()}, "these databases cannot be used");
        const auto& database = std::get<GameFile>(opened);
        const std::vector<GameId> games = database.games();
        for (std::size_t done = 0; const GameId game : games) {
            const Watch part = watch().part(done++, games.size());
            RegressionTest test{file, game, flags_.sight(), find_regression(database.rounds_of(game, part))};
            if (test.found) damage_.note(test.found->damage);
            if (!test.found && change_) {
                replay(test, database.rounds_of(game, part));
                if (!flags_.all_cards && database.game(game).is_open())
                    warn(test.label() +
                         ": its open round was not tried, as that could give its hole card away: --all-cards tries it");
            }
            report(test);
        }
    }

    void update(RegressionTest& test) {
        const bool only_adopts = !test.found && changes_rules_of(test.file, change_);
        if (!test.found && !only_adopts && !needs_new_seals(test.file)) return;
        test.update = rerecord(test.file, change_);
        only_adopted_ += only_adopts ? 1 : 0;
        if (flags_.json || only_adopts) return;
        say("{} {}: {}", paint(Ink::note, "UPDATED"), test.label(),
            test.found ? update_text(*test.update)
                       : "it plays as recorded, but had been edited, so it is sealed afresh");
    }

    void report(const RegressionTest& test, const char* cause_if_not_tried = "these rules do not fit") {
        using enum JUnit::Verdict;
        if (flags_.json) reports_.add(test_json(test));
        const Change change = test.found ? test.found->change(test.secrets()) : Change{};
        if (test.found) causes_.add(change.cause, [&](bool is_first) { return failure_lines(test, change, is_first); });

        if (!test.not_tried.empty()) {
            ++not_tried_;
            const std::string lead = test.not_tried.starts_with(test.label()) ? "" : test.label() + ": ";
            causes_.add(cause_if_not_tried, [&](bool) { return std::vector{lead + test.not_tried}; });
            junit_.add(error, test.label(), test.not_tried);
        } else if (test.update || test.ok()) {
            ++(test.update ? updated_ : passed_);
            junit_.add(pass, test.label(), test.update ? update_text(*test.update) : "");
        } else {
            ++failed_;
            if (junit_.is_wanted()) junit_.add(failure, test.label(), change.cause, failure_lines(test, change, true));
        }
    }

    void print_summary() const {
        if (updated_ > only_adopted_) say("");
        for (const ShownCause& cause : causes_.shown("test")) cause.print();
        if (only_adopted_ > 0) say("{} took the new rules with no change in play.", count_of(only_adopted_, "log"));
        say("{} passed, {} {}{}", passed_, updated_ + failed_, flags_.update ? "updated" : "failed",
            not_tried_ > 0 ? fmt::format(", {} not tried", not_tried_) : "");
    }

    const TestFlags& flags_;
    RuleChange change_;
    JUnit& junit_;
    LongList reports_;
    FailuresByCause causes_;
    DamageNotes damage_;
    std::int64_t passed_ = 0;
    std::int64_t failed_ = 0;
    std::int64_t not_tried_ = 0;
    std::int64_t updated_ = 0;
    std::int64_t only_adopted_ = 0;
};

}  // namespace

Status run_regress(const TestFlags& flags) {
    return JUnit::around(flags.junit, "regress", [&](JUnit& junit) { return TestRun(flags, junit).run(); });
}

}  // namespace blackjack
