// What the store asks of a database beyond the public `Database`. All of it is unchecked, and no query scans a whole
// game.
#pragma once

#include <limits>
#include <numeric>
#include <set>
#include <tuple>

#include <blackjack/state.hpp>

#include "store/sqlite/connection.hpp"

namespace blackjack {

struct SeqRange {
    Seq first = std::numeric_limits<Seq>::min();  ///< Not 1: a damaged game may have rows before it.
    Seq last = 0;
};

/// One that was opened to read is opened again, so that threads need not take turns. Any other is shared.
Database for_another_thread(const Database& database);

/// Reads in short transactions, so that a slow reader never holds up the writers' log. `format` is the game's; a range
/// that holds game_start needs none.
std::unique_ptr<RecordSource> read_range(const Database& database, GameId game, SeqRange range,
                                         Format format = newest_format);

/// All of a game, as far as it has been played at this moment.
std::unique_ptr<RecordSource> read_game(const Database& database, GameId game);

std::optional<GameId> newest_game(const Database& database);

/// Throws Error if there is no such game.
Seq last_seq(const Database& database, GameId game);

/// The last event at or before `seq` that can be read.
std::optional<Event> event_at_or_before(const Database& database, GameId game, Seq seq);

/// A record of this game as a line of a log; or, if it is unreadable, whatever its row holds, as a JSON object.
std::string line_as_found(const Database& database, GameId game, const Record& record);

/// Gives `visit` the `setup` of each later game as it is stored, in order and perhaps more than once. Returns the last
/// of those games, or else `after`.
GameId for_each_start_after(const Database& database, GameId after,
                            const std::function<void(GameId, std::string_view)>& visit);

/// By halving, so it must hold of all later ones too. It is `last` if there is none before that.
template <typename Test>
Seq first_seq_where(Seq last, Test holds) {
    Seq low = 1;
    for (Seq high = last; low < high;) {
        const Seq middle = std::midpoint(low, high);
        std::tie(low, high) = holds(middle) ? std::pair(low, middle) : std::pair(middle + 1, high);
    }
    return low;
}

/// The first event, up to `last`, of this round or a later one.
Seq first_seq_of_round(const Database& database, GameId game, Seq last, RoundNumber round);

/// The event that began the shoe in use at `seq`; nothing for the first shoe.
std::optional<Event> shuffle_at_or_before(const Database& database, GameId game, Seq seq);

/// The last seal at or before `seq`.
std::optional<Checkpoint> checkpoint_at_or_before(const Database& database, GameId game, Seq seq);

/// In a game that is dealt by the move, how many have been sealed up to `seq`. This does go through the game's seals,
/// of which there are fewer than 66,000.
MoveNumber moves_up_to(const Database& database, GameId game, Seq seq);

/// How far the shoe in use at `seq`, which has this number, had been dealt.
Shoe shoe_as_used_up_to(const Database& database, GameId game, Seq seq, ShoeNumber shoe);

/// Whether it is stored. Neither of these verifies it.
bool has_seal(const Database& database, GameId game, const Receipt& receipt);
std::vector<GameId> games_with_seal(const Database& database, const Receipt& receipt);

/// The names of the immutability triggers that are missing or altered.
std::vector<std::string> broken_triggers(const Database& database);

/// Whether the file is some SQLite database or a part of one, as opposed to a log.
bool is_database_file(const std::filesystem::path& file);

/// What its owner has added: a digest of each table, view and index by its name, and of each row in the tables that are
/// not ours.
std::set<Seal> additions_to(const Database& database);

// The only code that writes rows.

/// Exists only inside `transact`.
class Appender {
public:
    explicit Appender(Connection& connection) : connection_(connection) {}

    GameId next_game_id();

    /// The first record's `seq` must follow the game's last, so of two writers on one game, one is refused with Error.
    void require_next(GameId game, std::span<const Record> records);
    void insert(GameId game, std::span<const Record> records);
    /// Both of those.
    void append(GameId game, std::span<const Record> records);

private:
    Connection& connection_;
};

/// Whatever durability it was opened with.
void sync_every_commit(const Database& database);

/// Commits all that `work` appends, or none of it if anything throws.
void transact(const Database& database, const std::function<void(Appender&)>& work);

}  // namespace blackjack
