#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

/// A log, or one game of a database, and how it fared.
struct RegressionTest {
    fs::path file;
    std::optional<GameId> game{};
    std::optional<Regression> found{};
    std::optional<Rerecording> update{};

    /// In the log, of what was found.
    std::int64_t line() const {
        const std::vector<Record>& records = found->place.round.records;
        return records.empty() ? 0 : records[std::min(found->place.index, records.size() - 1)].line;
    }
};

Json test_json(const RegressionTest& test, Sight sight) {
    Json object = Json::object({{"file", test.file.string()}, {"game", test.game}, {"ok", !test.found}});
    if (const auto& change = test.update) {
        Json counts =
            Json::object({{"rounds_changed", change->rounds_changed}, {"choices_dropped", change->choices_dropped}});
        object.add({{"updated", counts.add({{"choices_added", change->choices_added}})}});
    }
    if (!test.found) return object;
    const PlaceInRound& place = test.found->place;
    const Secrets secrets(sight, place.game_is_open);
    object.add(
        {{"line", only_if(!test.game, test.line())}, {"round", place.round.number}, {"message", test.found->reason()}});
    return object.add(
        {{"recorded", place.line(secrets)}, {"expected", unless_empty(test.found->expected_line(secrets))}});
}

std::vector<fs::path> files_under(const fs::path& path) {
    if (!fs::is_directory(path)) return {path};
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
        const std::string ending = lower_case(entry.path().extension().string());
        if (!entry.is_directory() && (ending == ".jsonl" || ending == ".db")) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

/// Bad operands are refused before anything is tested or updated.
std::vector<fs::path> files_to_test(const RegressFlags& flags) {
    std::vector<fs::path> files;
    for (const std::string& path : flags.operands) {
        bool has_tests = false;
        for (const fs::path& file : files_under(path)) {
            const bool is_database = GameFile::is_database(file);
            if (is_database && flags.update)
                throw Error(display_name(file) + " is a database, whose events never change: --update takes only logs");
            if (flags.update && file == path)
                require_rerecordable(file);  // one in a folder is in the way only if it fails
            has_tests = has_tests || !is_database || !GameFile::open_database(file, watch()).games().empty();
            files.push_back(file);
        }
        if (!has_tests) throw Error(display_name(path) + " holds no logs (*.jsonl) or games, so nothing was tested");
    }
    return files;
}

std::string label(const RegressionTest& test) {
    return test.game ? fmt::format("{}, game {}", display_name(test.file), number(*test.game))
                     : display_name(test.file);
}

void print_regression(const RegressionTest& test, Sight sight) {
    const Regression& found = *test.found;
    const Secrets secrets(sight, found.place.game_is_open);
    say("{} {}: round {}: {}", paint(Ink::bad, "DIFFERS"),
        test.game ? label(test) : fmt::format("{}:{}", label(test), test.line()), found.place.round.number,
        found.reason());
    print_round_so_far(found.place, secrets);
    print_comparison(found.place.line(secrets), found.expected_line(secrets));
}

void print_update(const RegressionTest& test) {
    if (!test.found) {
        say("{} {}: it plays as recorded, but had been edited, so it is sealed afresh", paint(Ink::note, "UPDATED"),
            label(test));
        return;
    }
    const Rerecording& change = *test.update;
    say("{} {}: {} of {} changed, {} dropped and {} added; net {} is now {}", paint(Ink::note, "UPDATED"), label(test),
        change.rounds_changed, count_of(change.rounds, "round"), count_of(change.choices_dropped, "choice"),
        change.choices_added, signed_money_text(change.net_before), signed_money_text(change.net_after));
}

class TestRun {
public:
    explicit TestRun(const RegressFlags& flags) : flags_(flags) {}

    void test_file(const fs::path& file) {
        if (!GameFile::is_database(file)) {
            // A log's secrets lie open in its text, and whoever mends a test needs them.
            report({file, std::nullopt, find_regression(read_log_for_its_play(file, watch()))}, Sight::all_cards);
            return;
        }
        const GameFile database = GameFile::open_database(file, watch());
        const std::vector<GameId> games = database.games();
        for (std::size_t done = 0; const GameId game : games) {
            const auto found = find_regression(database.rounds_of(game, watch().part(done++, games.size())));
            report({file, game, found}, flags_.sight());
            if (found) damage_.note(found->damage);
        }
    }

    Status finish() {
        const bool ok = differing_ == 0 || flags_.update;
        if (flags_.json) {
            reports_.print_in(Json::object({{"ok", ok}}), "logs");
        } else {
            say("{} passed, {} {}", passed_, differing_, flags_.update ? "updated" : "failed");
        }
        return ok ? Status::fine : Status::fault;
    }

private:
    void report(RegressionTest test, Sight sight) {
        const bool is_stale = flags_.update && !test.found && needs_new_seals(test.file);
        ++(test.found || is_stale ? differing_ : passed_);
        if (!flags_.json && test.found) print_regression(test, sight);
        if (!flags_.json && !test.found && !is_stale) say("{} {}", paint(Ink::good, "ok"), label(test));
        if ((test.found && flags_.update) || is_stale) test.update = rerecord(test.file);
        if (!flags_.json && test.update) print_update(test);
        if (flags_.json) reports_.add(test_json(test, sight));
    }

    const RegressFlags& flags_;
    LongList reports_;
    DamageNotes damage_;
    std::int64_t passed_ = 0;
    std::int64_t differing_ = 0;
};

}  // namespace

Status run_regress(const RegressFlags& flags) {
    finish_even_if_output_closes();
    TestRun run(flags);
    for (const fs::path& file : files_to_test(flags)) run.test_file(file);
    return run.finish();
}

}  // namespace blackjack
