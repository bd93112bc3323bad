#include "store/sqlite/queries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "store/sqlite/connection.hpp"
#include "store/sqlite/rows.hpp"
#include "store/sqlite/schema.hpp"

namespace blackjack {
namespace {

/// The last of the selected rows, at or before `seq`, that `read` makes sense of. A long run of damage ends the search.
template <typename Result>
std::optional<Result> last_readable(const Database& database, GameId game, Seq seq, const std::string& selection,
                                    std::optional<Result> (*read)(Columns)) {
    Connection& connection = *database.connection();
    const std::string sql = fmt::format("SELECT {} game = ? AND seq <= ? ORDER BY seq DESC LIMIT ?", selection);
    std::optional<Result> found;
    for (const int rows : {1, 100}) {
        connection.guarded([&] {
            connection.for_each_row(connection.query(sql, number(game), seq, rows), [&](Columns row) {
                if (!found) found = read(row);
            });
        });
        if (found) break;
    }
    return found;
}

}  // namespace

GameSummary chosen_game(const Database& database, std::optional<GameId> game) {
    if (game) return database.summary(*game);
    const auto games = database.games();
    if (games.empty()) throw Error(file_name(database) + " holds no games: `blackjack play` records one");
    return database.summary(games.back());
}

const Setup& setup_of(const GameSummary& game) {
    if (game.setup) return *game.setup;
    throw Damage(
        fmt::format("the first event of game {} is damaged; `blackjack verify` tells more", number(game.game)));
}

std::vector<GameId> chosen_games(const Database& database, std::optional<GameId> game) {
    return game ? std::vector{database.summary(*game).game} : database.games();
}

// Rounds rise with `seq`, so a binary search of the primary key does the work of an index and takes no space.
Seq first_seq_of_round(const Database& database, const GameSummary& game, RoundNumber round) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        Seq low = 1;
        for (Seq high = game.events; low < high;) {
            const Seq middle = low + (high - low) / 2;
            const Query row = connection.query(
                "SELECT round FROM events WHERE game = ? AND seq >= ? ORDER BY seq LIMIT 1", number(game.game), middle);
            if (row->executeStep() && row->getColumn(0).getInt64() < round) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    });
}

std::optional<Event> shuffle_at_or_before(const Database& database, GameId game, Seq seq) {
    return last_readable<Event>(
        database, game, seq,
        fmt::format("visit({}) FROM events WHERE kind = 'reshuffle' AND refill IS NULL AND", event_columns()),
        [](Columns row) {
            Record record;
            read_event_row(row, record);
            return record.unreadable.empty() ? std::optional(record.event) : std::nullopt;
        });
}

std::optional<Checkpoint> checkpoint_at_or_before(const Database& database, GameId game, Seq seq) {
    return last_readable<Checkpoint>(database, game, seq, fmt::format("visit({}) FROM seals WHERE", seal_columns),
                                     read_seal_row);
}

std::vector<GameId> games_with_seal(const Database& database, const Receipt& receipt) {
    std::vector<GameId> games = database.games();
    std::erase_if(games, [&](GameId game) {
        const auto stored = checkpoint_at_or_before(database, game, receipt.seq);
        return !stored || stored->receipt != receipt;
    });
    return games;
}

std::vector<std::string> broken_triggers(const Database& database) {
    Connection& connection = *database.connection();
    return connection.guarded([&] { return broken_triggers(connection.sql()); });
}

bool is_database_file(const std::filesystem::path& file) {
    try {
        const FileKind kind = identify(file);
        return kind == FileKind::ours || kind == FileKind::other_database;
    } catch (const std::exception&) {
        return false;  // whoever opens it next will say what is wrong
    }
}

const std::string& file_name(const Database& database) { return database.connection()->name(); }

}  // namespace blackjack
