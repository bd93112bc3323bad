#include "store/rounds/game_file.hpp"

#include <fmt/format.h>

#include "store/format/read_ahead.hpp"
#include "store/record/sources.hpp"
#include "store/rounds/log_copy.hpp"
#include "store/sqlite/open.hpp"
#include "store/sqlite/queries.hpp"
#include "store/system/errors.hpp"
#include "store/system/files.hpp"

namespace blackjack {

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
