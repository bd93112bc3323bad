// A database or a log, opened for reading. This is where the front ends get their games.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "store/rounds/game.hpp"
#include "store/system/files.hpp"

namespace blackjack {

/// Use each from one thread at a time: `reopened` gives another thread its own.
class GameFile {
public:
    /// Throws Error if the file is no database of ours.
    static GameFile open_database(const std::filesystem::path& file);
    /// Either kind of file. Throws Damage for a log with lines that have no place in a game.
    static GameFile open(const std::filesystem::path& file);
    /// `open` that leaves such lines out and lists them. It stops reading a long log if `keep_going` says so.
    static GameFile open_as_found(const std::filesystem::path& file, const std::function<bool()>& keep_going);
    /// Games that `record` makes, in no file.
    static GameFile scratch(std::filesystem::path name, const std::function<void(const Database&)>& record);

    /// Whether the file is some SQLite database, as opposed to a log.
    static bool is_database(const std::filesystem::path& file);

    const std::filesystem::path& path() const { return path_; }
    bool is_log() const { return kind_ == Kind::log; }
    bool is_sealed() const { return sealing_ != Sealing::none; }
    /// Whether games can be added to it and played on: it is a database, not a log.
    bool can_grow() const { return kind_ == Kind::database; }

    /// The given game, or else all. Throws Error if the given one is not there.
    std::vector<GameId> games(std::optional<GameId> only = std::nullopt) const;
    /// The given game, or else the newest. Throws Error if there is none.
    Game game(std::optional<GameId> id) const;
    /// Quicker than through `game`, for those who go through many.
    Seq events_in(GameId id) const;
    RoundReader rounds_of(GameId id, Seq events) const;
    /// The whole game. Another thread reads ahead in a long one.
    RoundReader rounds_of(GameId id) const;
    /// The games that claim to have this seal. An audit says whether they do.
    std::vector<GameId> games_with(const Receipt& receipt) const;

    /// The faults that belong to no round: dropped triggers, games missing from the numbering, a log's stray lines.
    std::vector<Fault> faults() const;

    /// It differs once anything has been written to the file.
    using Stamp = std::pair<FileStamp, FileStamp>;
    Stamp stamp() const;

    GameFile reopened() const;
    /// A game that was taken from another opening of this file, as far as it went then.
    Game same_game(const Game& game) const { return game.through(database_); }

private:
    enum class Kind : std::uint8_t { database, log, scratch };

    GameFile(std::filesystem::path path, Kind kind, Database database)
        : path_(std::move(path)), kind_(kind), database_(std::move(database)) {}

    std::filesystem::path path_;
    Kind kind_;
    Database database_;
    Sealing sealing_ = Sealing::required;
    std::vector<Fault> lines_left_out_;
};

/// A database's dropped triggers, and the games missing from its numbering.
std::vector<Fault> file_faults(const Database& database);

}  // namespace blackjack
