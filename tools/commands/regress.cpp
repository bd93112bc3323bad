#include <algorithm>

#include "engine/text/text.hpp"
#include "store/audit/regression.hpp"
#include "store/format/event_json.hpp"
#include "store/log/log_reader.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

/// A log, or one game of a database.
struct Subject {
    fs::path file;
    std::optional<GameId> game{};

    std::string label() const {
        return game ? fmt::format("{}, game {}", display_name(file), number(*game)) : display_name(file);
    }
    std::unique_ptr<RecordSource> open() const {
        if (game) return Database::open_to_read(file).read(*game);
        return std::make_unique<LogReader>(file, SealsAndTimes::ignore);
    }
};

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

std::vector<Subject> subjects_of(const Options& options) {
    std::vector<Subject> subjects;
    for (const std::string& path : options.operands) {
        const std::size_t before = subjects.size();
        for (const fs::path& file : files_under(path)) {
            if (!is_database_file(file)) {
                subjects.push_back({file});
                continue;
            }
            if (options.update)
                throw Error(display_name(file) + " is a database, whose events never change: --update takes only logs");
            for (const GameId game : Database::open_to_read(file).games()) subjects.push_back({file, game});
        }
        if (subjects.size() == before)
            throw Error(display_name(path) + " holds no logs (*.jsonl) or games, so nothing was tested");
    }
    return subjects;
}

std::int64_t line_of(const PlaceInRound& place) {
    return place.round.records.empty()
               ? 0
               : place.round.records[std::min(place.index, place.round.records.size() - 1)].line;
}

JsonObject result_json(const Subject& subject, const std::optional<Regression>& found) {
    JsonObject object = JsonObject().set("file", subject.file.string());
    if (subject.game) object.set("game", number(*subject.game));
    object.set("ok", !found);
    if (!found) return object;
    if (!subject.game) object.set("line", line_of(found->place));
    object.set("round", found->place.round.number).set("message", found->reason).set("recorded", line_at(found->place));
    return found->expected ? object.set("expected", log_line(*found->expected)) : object;
}

void print_regression(const Subject& subject, const Regression& found) {
    const std::string where =
        subject.game ? subject.label() : fmt::format("{}:{}", subject.label(), line_of(found.place));
    say("{} {}: round {}: {}", paint(Ink::bad, "DIFFERS"), where, found.place.round.number, found.reason);
    print_round_so_far(found.place);
    print_comparison(line_at(found.place), found.expected ? log_line(*found.expected) : "");
}

JsonObject update(const Subject& subject, bool quietly) {
    const Rerecording change = rerecord(subject.file);
    if (!quietly) {
        say("{} {}: {} of {} changed, {} dropped and {} added; net {} is now {}", paint(Ink::note, "UPDATED"),
            subject.label(), change.rounds_changed, count_of(change.rounds, "round"),
            count_of(change.choices_dropped, "choice"), change.choices_added, signed_money_text(change.net_before),
            signed_money_text(change.net_after));
    }
    return JsonObject()
        .set("rounds_changed", change.rounds_changed)
        .set("choices_dropped", change.choices_dropped)
        .set("choices_added", change.choices_added);
}

}  // namespace

Status run_regress(const Options& options) {
    finish_even_if_output_closes();
    const std::vector<Subject> subjects = subjects_of(options);
    std::vector<JsonObject> results;
    std::int64_t differing = 0;
    for (const Subject& subject : subjects) {
        const auto found = find_regression(subject.open());
        results.push_back(result_json(subject, found));
        differing += found ? 1 : 0;
        if (!options.json && found) print_regression(subject, *found);
        if (!options.json && !found) say("{} {}", paint(Ink::good, "ok"), subject.label());
        if (found && options.update) results.back().set("updated", update(subject, options.json));
    }
    const bool ok = differing == 0 || options.update;
    if (options.json) {
        say("{}", JsonObject().set("ok", ok).set("logs", results).text());
    } else {
        say("{} passed, {} {}", std::ssize(subjects) - differing, differing, options.update ? "updated" : "failed");
    }
    return ok ? Status::fine : Status::fault;
}

}  // namespace blackjack
