#include "store/sqlite/queries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "store/sqlite/connection.hpp"
#include "store/sqlite/open.hpp"
#include "store/sqlite/access/schema.hpp"
#include "store/sqlite/rows.hpp"
#include "store/system/errors.hpp"
#include "store/system/files.hpp"

namespace blackjack {
namespace {

/// The last of the selected rows, at or before `seq`, that `read` makes sense of. A long run of damage ends the search.
template <typename Result>
std::optional<Result> last_readable(Connection& connection, GameId game, Seq seq, const std::string& selection,
                                    std::optional<Result> (*read)(Columns)) {
    const std::string sql = fmt::format("SELECT {} game = ? AND seq <= ? ORDER BY seq DESC LIMIT ?", selection);
    std::optional<Result> found;
    for (const int rows : {1, 100}) {
        connection.for_each_row(connection.query(sql, number(game), seq, rows), [&](Columns row) {
            if (!found) found = read(row);
        });
        if (found) break;
    }
    return found;
}

/// This only finds a place, so it takes an event of any format. Whoever reads from there holds it to the game's.
std::optional<Event> last_event_where(const Database& database, GameId game, Seq seq, std::string_view condition) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        return last_readable<Event>(
            connection, game, seq,
            fmt::format("visit({}) FROM events WHERE {} AND", event_columns(connection.format()), condition),
            [](Columns row) {
                Record record;
                read_event_row(row, newest_format, record);
                return record.unreadable.empty() ? std::optional(record.event) : std::nullopt;
            });
    });
}

}  // namespace

Database scratch_database() { return Database(connect_to_scratch()); }

Database for_another_thread(const Database& database) {
    auto another = database.connection()->open_again();
    return another ? Database(std::move(another)) : database;
}

std::optional<GameId> newest_game(const Database& database) {
    Connection& connection = *database.connection();
    return connection.guarded([&]() -> std::optional<GameId> {
        const Query row = connection.query(
            "SELECT max(game) FROM (SELECT max(game) AS game FROM events UNION ALL SELECT max(game) FROM seals)");
        if (!row->executeStep() || row->getColumn(0).isNull()) return std::nullopt;
        return GameId{read_key(row->getColumn(0))};
    });
}

// Seals count too, so that one left without its events is seen. One statement is one moment in time.
Seq last_seq(const Database& database, GameId game) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        const Query row = connection.query(
            "SELECT max(seq) FROM (SELECT max(seq) AS seq FROM events WHERE game = ?1 "
            "UNION ALL SELECT max(seq) FROM seals WHERE game = ?1)",
            number(game));
        if (!row->executeStep() || row->getColumn(0).isNull()) {
            throw KnownError(Cause::no_such_game, fmt::format("{} has no game {}", connection.name(), number(game)));
        }
        return read_key(row->getColumn(0));
    });
}

std::optional<Event> event_at_or_before(const Database& database, GameId game, Seq seq) {
    return last_event_where(database, game, seq, "true");
}

// Rounds rise with `seq`, so a binary search of the primary key does the work of an index and takes no space.
Seq first_seq_of_round(const Database& database, GameId game, Seq last, RoundNumber round) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        Seq low = 1;
        for (Seq high = last; low < high;) {
            const Seq middle = low + (high - low) / 2;
            const Query row = connection.query(
                "SELECT round FROM events WHERE game = ? AND seq >= ? ORDER BY seq LIMIT 1", number(game), middle);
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
    return last_event_where(database, game, seq, "kind = 'reshuffle' AND refill IS NULL");
}

std::optional<Checkpoint> checkpoint_at_or_before(const Database& database, GameId game, Seq seq) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        const std::string selection = fmt::format("visit({}) FROM seals WHERE", seal_columns(connection.format()));
        return last_readable<Checkpoint>(connection, game, seq, selection, read_seal_row);
    });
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

void copy_database(const Database& database, const std::filesystem::path& empty_file) {
    database.connection()->copy_to(empty_file);
}

bool is_database_file(const std::filesystem::path& file) {
    if (is_side_file(file)) return true;
    try {
        const FileKind kind = identify(file);
        return kind == FileKind::ours || kind == FileKind::unmarked || kind == FileKind::other_database;
    } catch (const SQLite::Exception&) {
        // SQLite cannot open it, so this process has no locks on it to lose. Whoever opens it next will say why not.
        return start_of_file(file, sqlite_header.size()) == sqlite_header;
    }
}

const std::string& file_name(const Database& database) { return database.connection()->name(); }

}  // namespace blackjack
