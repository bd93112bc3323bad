// What a table server reads of its file: the games whose player signs, by their ids.
#pragma once

#include <map>

#include <blackjack/database.hpp>
#include <blackjack/table_api.hpp>

namespace blackjack {

/// The lines of the events from `after` + 1 to `last`.
struct LogLines {
    Seq after = 0;
    Seq last = 0;
    std::string text{};
};

/// The records are not empty.
LogLines log_lines(std::span<const Record> records);

/// What the record alone says of a move that is asked for.
struct MoveStanding {
    bool is_signed = false;
    std::optional<std::string> repeat{};  ///< Its lines, if it has been made already.
    Seq events = 0;                       ///< How long the game was then.
};

/// Use it from one thread at a time. It gives lines as they are stored: checking them is the player's part.
class ServedGames {
public:
    explicit ServedGames(Database database) : database_(std::move(database)) {}

    /// Reads the starts of the games that it has not yet seen.
    void catch_up();
    /// Never a game without a `player`. Of two with one id, the older.
    std::optional<GameId> find(const Salt& id);

    /// One that some house has dealt, and that is not this user's own copy of a game that they played.
    std::optional<GameId> any_of_a_house();

    Seq events_in(GameId game) const;
    /// The first few dozen of those lines.
    LogLines page(GameId game, Seq after, Seq last) const;
    /// Throws Damage if the game's start cannot be read.
    MoveStanding examine(GameId game, const MoveRequest& request) const;

    /// Gives each game of that house that has no note one at its last receipt, as `Copy::newest` does for a game that
    /// is resumed. Says how many.
    std::int64_t vouch_as_newest(const PublicKey& house);

private:
    Database database_;
    std::map<Salt, GameId> games_;
    GameId newest_seen_{};
};

}  // namespace blackjack
