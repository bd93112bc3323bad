#include <functional>
#include <vector>
#include "blackjack/verify.hpp"
#include <algorithm>
#include "engine/game/replay.hpp"
#include <blackjack/game.hpp>
#include "store/record/event_json.hpp"
#include "store/games/auditor.hpp"
#include "store/sqlite/queries.hpp"
#include <blackjack/games.hpp>
#include <fmt/format.h>
#include "store/record/sources.hpp"
#include "store/sqlite/open.hpp"
#include <blackjack/system.hpp>

namespace blackjack {
namespace {

// A log in a scratch database, so that one way of seeking serves both kinds of file.

/// It has the log's events and seals, sound or not, and no seal that the log lacks.
struct LogCopy {
    static constexpr GameId game{1};

    Database database;
    bool has_seals = false;  ///< Or should have: a fair game is never unsealed.
    /// The first of the lines that a database cannot hold: those that are unreadable, or out of order.
    std::vector<Fault> left_out{};
};

/// Reads the log once, so it may be a pipe. `watch` sees each record, and says whether to go on.
LogCopy copy_log(RecordSource& log, const std::function<bool(const Record&)>& watch);

constexpr std::size_t records_at_once = 4096;
constexpr Seq widest_gap = 1000;  // one mistyped `seq` must not push out all that follows it

/// Empty if the record can be kept.
std::string reason_to_leave_out(const Record& record, Seq previous) {
    if (!record.unreadable.empty()) return unreadable_text(record);
    if (record.signature && !record.seal) return "it has a signature, but no seal";
    if (record.event.seq > previous && record.event.seq <= previous + widest_gap) return "";
    return *out_of_order(previous, record.event.seq);
}

}  // namespace

LogCopy copy_log(RecordSource& log, const std::function<bool(const Record&)>& watch) {
    LogCopy copy{scratch_database()};
    std::vector<Record> batch;
    const auto store_batch = [&] {
        transact(copy.database, [&](Appender& appender) { appender.insert(LogCopy::game, batch); });
        batch.clear();
    };

    Event last;
    Table table;
    Tally tally;  // a log has none, and the row of each seal needs one
    for (const Record* record = log.next(); record != nullptr && watch(*record); record = log.next()) {
        copy.has_seals = copy.has_seals || record->seal || (record->event.setup && record->event.setup->house);
        if (std::string reason = reason_to_leave_out(*record, last.seq); !reason.empty()) {
            if (copy.left_out.size() < most_faults_listed)
                copy.left_out.push_back({.round = last.round, .line = record->line, .message = std::move(reason)});
            continue;
        }
        last = record->event;
        apply(table, last);
        if (last.kind == Kind::settle && !table.open) {
            tally.add(table.net());
            tally.pushes =
                std::max<RoundNumber>(last.round - tally.wins - tally.losses, 0);  // for any that are missing
        }
        batch.emplace_back(*record).tally = tally;
        if (batch.size() == records_at_once) store_batch();
    }
    store_batch();
    return copy;
}

GameFile GameFile::open_database(const std::filesystem::path& file) {
    return {file, Kind::database, Database::open_to_read(file)};
}

GameFile GameFile::open(const std::filesystem::path& file) {
    GameFile opened = open_as_found(file, [] { return true; });
    if (opened.lines_left_out_.empty()) return opened;
    const Fault& first = opened.lines_left_out_.front();
    throw Damage(fmt::format("{}:{}: {}", display_name(file), first.line, first.message));
}

GameFile GameFile::open_as_found(const std::filesystem::path& file, const std::function<bool()>& keep_going) {
    if (is_database(file)) return open_database(file);
    LogCopy copy = copy_log(*read_log(file), [&](const Record&) { return keep_going(); });
    GameFile opened(file, Kind::log, copy.database);
    opened.sealing_ = copy.has_seals ? Sealing::required : Sealing::none;
    opened.lines_left_out_ = std::move(copy.left_out);
    return opened;
}

GameFile GameFile::scratch(std::filesystem::path name, const std::function<void(const Database&)>& record) {
    GameFile made(std::move(name), Kind::scratch, scratch_database());
    record(made.database_);
    return made;
}

bool GameFile::is_database(const std::filesystem::path& file) { return blackjack::is_database_file(file); }

std::vector<GameId> GameFile::games(std::optional<GameId> only) const {
    if (!only) return database_.games();
    events_in(*only);
    return {*only};
}

Game GameFile::game(std::optional<GameId> id) const {
    if (is_log() && games().empty()) throw Damage(display_name(path_) + " has no readable event");
    if (is_log() && id.value_or(LogCopy::game) != LogCopy::game)
        throw Error(fmt::format("{} has no game {}: a log holds one game", display_name(path_), number(*id)));
    if (!id) id = newest_game(database_);
    if (!id) throw KnownError(Cause::no_games, display_name(path_) + " holds no games");
    return {database_, *id, sealing_};
}

Seq GameFile::events_in(GameId id) const { return last_seq(database_, id); }

RoundReader GameFile::rounds_of(GameId id) const {
    return {std::make_unique<ReadAhead>(database_.read(id)), id, sealing_};
}

RoundReader GameFile::rounds_of(GameId id, Seq events) const {
    return {read_range(database_, id, {.last = events}), id, sealing_};
}

std::vector<GameId> GameFile::games_with(const Receipt& receipt) const { return games_with_seal(database_, receipt); }

std::vector<Fault> GameFile::faults() const { return is_log() ? lines_left_out_ : file_faults(database_); }

GameFile::Stamp GameFile::stamp() const {
    std::error_code gone;
    if (kind_ == Kind::scratch || !std::filesystem::is_regular_file(path_, gone)) return {};
    const std::filesystem::path file = std::filesystem::canonical(path_, gone);
    return {stamp_of(file), stamp_of(wal_of(file))};
}

GameFile GameFile::reopened() const { return can_grow() ? open_database(path_) : *this; }

std::vector<Fault> file_faults(const Database& database) {
    std::vector<Fault> faults;
    std::int64_t previous = 0;
    for (const GameId game : database.games()) {
        if (number(game) < 1) {
            faults.push_back({.game = game, .message = "games are numbered from 1"});
            continue;
        }
        if (number(game) - 1 > previous) {
            faults.push_back({.game = GameId{previous + 1},
                              .message = fmt::format("it is missing, though there is a game {}", number(game))});
        }
        previous = number(game);
    }
    for (const std::string& trigger : broken_triggers(database)) {
        faults.push_back({.message = fmt::format(
                              "the trigger {}, which keeps rows immutable, has been dropped or altered", trigger)});
    }
    return faults;
}

}  // namespace blackjack
