#include "store/sqlite/queries.hpp"

#include <blackjack/json.hpp>
#include <fmt/format.h>

#include "engine/dealing/crypto.hpp"
#include "store/sqlite/open.hpp"
#include "store/sqlite/rows.hpp"
#include "store/system/files.hpp"

namespace blackjack {
namespace {

template <typename Question>
auto ask(const Database& database, Question question) {
    Connection& connection = *database.connection();
    return connection.guarded([&] { return question(connection); });
}

/// The next games of a table, with one seek for each and no scan of their rows. It takes few enough to hold nobody up.
std::vector<GameId> games_from(Connection& connection, const std::string& next_games, std::int64_t from) {
    std::vector<GameId> games;
    for (const Query rows = connection.query(next_games, from); rows->executeStep();) {
        const std::int64_t game = read_key(rows->getColumn(0));
        if (game < from) throw Damage(connection.name() + " is damaged: its rows are out of order");
        games.push_back(GameId{game});
    }
    return games;
}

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
    return ask(database, [&](Connection& connection) {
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

void add_rows(SQLite::Database& database, const std::string& table, std::set<Seal>& digests) {
    for (SQLite::Statement rows(database, fmt::format(R"(SELECT * FROM "{}")", replace_all(table, "\"", "\"\"")));
         rows.executeStep();) {
        std::string row = table;
        for (int column = 0; column < rows.getColumnCount(); ++column) {
            const std::string value = rows.getColumn(column).getString();
            row += fmt::format(" {}:{}", value.size(), value);
        }
        digests.insert(sha256(row));
    }
}

}  // namespace

Database Database::open_to_read(const std::filesystem::path& file, const Watch& watch) {
    return Database(connect_to_read(file, watch));
}

Database Database::open_to_write(const std::filesystem::path& file, Durability durability, const Watch& watch) {
    return Database(connect_to_write(file, durability, watch));
}

Database Database::temporary() { return Database(connect_to_scratch()); }
void Database::require_in_place() const { connection_->require_in_place(); }
void Database::finish_writing() const { connection_->finish_writing(); }

std::vector<GameId> Database::games() const {
    std::vector<GameId> all;
    for (const char* table : {"events", "seals"}) {
        const std::string next_games = fmt::format(
            "WITH RECURSIVE found(id) AS (SELECT min(game) FROM {0} WHERE game >= ? UNION ALL "
            "SELECT (SELECT min(game) FROM {0} WHERE game > id) FROM found WHERE id IS NOT NULL LIMIT 1000) "
            "SELECT id FROM found WHERE id IS NOT NULL",
            table);
        for (std::int64_t from = std::numeric_limits<std::int64_t>::min();; from = number(all.back()) + 1) {
            const auto more = connection_->guarded([&] { return games_from(*connection_, next_games, from); });
            all.insert(all.end(), more.begin(), more.end());
            if (more.empty() || number(more.back()) == std::numeric_limits<std::int64_t>::max()) break;
        }
    }
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
}

Database for_another_thread(const Database& database) {
    auto another = database.connection()->open_again();
    return another ? Database(std::move(another)) : database;
}

std::optional<GameId> newest_game(const Database& database) {
    return ask(database, [&](Connection& connection) -> std::optional<GameId> {
        const Query row = connection.query(
            "SELECT max(game) FROM (SELECT max(game) AS game FROM events UNION ALL SELECT max(game) FROM seals)");
        if (!row->executeStep() || row->getColumn(0).isNull()) return std::nullopt;
        return GameId{read_key(row->getColumn(0))};
    });
}

// Seals count too, so that one left without its events is seen. One statement is one moment in time.
Seq last_seq(const Database& database, GameId game) {
    return ask(database, [&](Connection& connection) {
        const Query row = connection.query(
            "SELECT max(seq) FROM (SELECT max(seq) AS seq FROM events WHERE game = ?1 "
            "UNION ALL SELECT max(seq) FROM seals WHERE game = ?1)",
            number(game));
        if (!row->executeStep() || row->getColumn(0).isNull()) {
            throw Error(Cause::no_such_game, fmt::format("{} has no game {}", connection.name(), number(game)));
        }
        return read_key(row->getColumn(0));
    });
}

std::optional<Event> event_at_or_before(const Database& database, GameId game, Seq seq) {
    return last_event_where(database, game, seq, "true");
}

// Rounds rise with `seq`, so a binary search of the primary key does the work of an index and takes no space.
Seq first_seq_of_round(const Database& database, GameId game, Seq last, RoundNumber round) {
    return ask(database, [&](Connection& connection) {
        return first_seq_where(last, [&](Seq seq) {
            const Query row = connection.query(
                "SELECT round FROM events WHERE game = ? AND seq >= ? ORDER BY seq LIMIT 1", number(game), seq);
            return !row->executeStep() || row->getColumn(0).getInt64() >= round;
        });
    });
}

std::optional<Event> shuffle_at_or_before(const Database& database, GameId game, Seq seq) {
    return last_event_where(database, game, seq, "kind = 'reshuffle' AND refill IS NULL");
}

std::optional<Checkpoint> checkpoint_at_or_before(const Database& database, GameId game, Seq seq) {
    return ask(database, [&](Connection& connection) {
        const std::string selection = fmt::format("visit({}) FROM seals WHERE", seal_columns(connection.format()));
        return last_readable<Checkpoint>(connection, game, seq, selection, read_seal_row);
    });
}

MoveNumber moves_up_to(const Database& database, GameId game, Seq seq) {
    return ask(database, [&](Connection& connection) {
        const Query row =
            connection.query("SELECT count(*) FROM seals WHERE game = ? AND seq BETWEEN 2 AND ?", number(game), seq);
        row->executeStep();
        return MoveNumber{row->getColumn(0).getInt64()};
    });
}

Shoe shoe_as_used_up_to(const Database& database, GameId game, Seq seq, ShoeNumber shoe) {
    const Seq first = shuffle_at_or_before(database, game, seq).value_or(Event{}).seq;
    return ask(database, [&](Connection& connection) {
        const Query row = connection.query(
            "SELECT kind, count(*), count(refill) FROM events WHERE game = ? AND seq BETWEEN ? AND ? GROUP BY kind",
            number(game), first, seq);
        Shoe used{.number = shoe};
        while (row->executeStep()) {
            const auto kind = from_name<Kind>(row->getColumn(0).getString());
            if (kind && takes_card(*kind)) used.dealt += static_cast<std::size_t>(row->getColumn(1).getInt64());
            used.refilled = used.refilled || row->getColumn(2).getInt64() > 0;
        }
        return used;
    });
}

bool has_seal(const Database& database, GameId game, const Receipt& receipt) {
    const auto stored = checkpoint_at_or_before(database, game, receipt.seq);
    return stored && stored->receipt == receipt;
}

std::vector<GameId> games_with_seal(const Database& database, const Receipt& receipt) {
    std::vector<GameId> games = database.games();
    std::erase_if(games, [&](GameId game) { return !has_seal(database, game, receipt); });
    return games;
}

std::vector<std::string> broken_triggers(const Database& database) {
    return ask(database, [&](Connection& connection) { return broken_triggers(connection.sql()); });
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

GameId for_each_start_after(const Database& database, GameId after,
                            const std::function<void(GameId, std::string_view)>& visit) {
    // One seek finds the first row of the next game, and one more reads it.
    static const std::string sql =
        "WITH RECURSIVE found(id) AS (SELECT min(game) FROM events WHERE game > ? UNION ALL "
        "SELECT (SELECT min(game) FROM events WHERE game > id) FROM found WHERE id IS NOT NULL LIMIT 1000) "
        "SELECT id, (SELECT setup FROM events WHERE game = id AND seq = 1) FROM found WHERE id IS NOT NULL";
    for (;;) {
        const GameId last = ask(database, [&](Connection& connection) {
            GameId game = after;
            for (const Query rows = connection.query(sql, number(after)); rows->executeStep();) {
                game = std::max(game, GameId{read_key(rows->getColumn(0))});
                visit(game, rows->getColumn(1).getText());
            }
            return game;
        });
        if (std::exchange(after, last) == last) return last;
    }
}

std::string line_as_found(const Database& database, GameId game, const Record& record) {
    if (record.unreadable.empty()) return log_line(record);
    const Seq seq = record.event.seq;
    return ask(database, [&](Connection& connection) {
        Json object = Json::object({{"seq", seq}});
        const std::string seal = fmt::format(
            "SELECT lower(hex(hash)) AS seal{} FROM seals",
            connection.format() >= fair_games_since ? ", nullif(lower(hex(signature)), '') AS signature" : "");
        for (const std::string& selection : {std::string("SELECT * FROM events"), seal}) {
            const Query row = connection.query(selection + " WHERE game = ? AND seq = ?", number(game), seq);
            if (!row->executeStep()) continue;
            for (int index = 0; index < row->getColumnCount(); ++index) {
                const SQLite::Column column = row->getColumn(index);
                if (column.isNull() || is_among(column.getName(), "game seq")) continue;
                const char* const text = column.isInteger() ? nullptr : column.getText();
                object.add(
                    {{column.getName(),
                      text == nullptr ? Json(column.getInt64())
                                      : Json(std::string_view(text, static_cast<std::size_t>(column.getBytes())))}});
            }
        }
        return object.text();
    });
}

std::set<Seal> additions_to(const Database& database) {
    return ask(database, [&](Connection& connection) {
        std::set<Seal> digests;
        const Query objects = connection.query(
            "SELECT name, type = 'table' AND rootpage > 0 FROM sqlite_schema "
            "WHERE name NOT IN ('events', 'seals') AND name NOT LIKE 'sqlite!_%' ESCAPE '!'");
        while (objects->executeStep()) {
            const std::string name = objects->getColumn(0).getString();
            digests.insert(sha256(name));
            if (objects->getColumn(1).getInt() != 0) add_rows(connection.sql(), name, digests);
        }
        return digests;
    });
}

}  // namespace blackjack
