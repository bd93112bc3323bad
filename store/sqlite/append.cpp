#include "store/sqlite/append.hpp"

#include <array>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "store/fields.hpp"
#include "store/log/event_json.hpp"
#include "store/sqlite/connection.hpp"
#include "store/sqlite/rows.hpp"

namespace blackjack {
namespace {

constexpr std::size_t rows_at_once = 64;
constexpr int columns_per_row = field_count + 1;  // and `setup`; `game` is bound once for all rows

std::string insert_sql(std::size_t rows) {
    // OR FAIL spares SQLite a statement journal; a failure rolls the whole transaction back anyway.
    std::string sql = fmt::format("INSERT OR FAIL INTO events (game, {}) VALUES ", event_columns());
    for (std::size_t row = 0; row < rows; ++row) {
        sql += row == 0 ? "(?1" : ",(?1";
        for (int column = 0; column < columns_per_row; ++column) sql += ",?";
        sql += ")";
    }
    return sql;
}

}  // namespace

GameId Appender::next_game_id() {
    const Query row = connection_.query(
        "SELECT max(coalesce((SELECT max(game) FROM events), 0), coalesce((SELECT max(game) FROM seals), 0), 0) + 1");
    row->executeStep();
    return GameId{read_key(row->getColumn(0))};
}

void Appender::append(GameId game, std::span<const Record> records) {
    if (records.empty()) return;
    if (const Query last = connection_.query("SELECT coalesce(max(seq), 0) FROM events WHERE game = ?", number(game));
        last->executeStep() && last->getColumn(0).getInt64() != records.front().event.seq - 1) {
        throw Error(
            fmt::format("another player has moved in game {} of {}, so this move was not recorded: resume the game to "
                        "go on from theirs",
                        number(game), connection_.name()));
    }
    insert(game, records);
}

void Appender::insert(GameId game, std::span<const Record> records) {
    for (auto rest = records; !rest.empty();) {
        const std::size_t count = rest.size() >= rows_at_once ? rows_at_once : 1;
        insert_events(game, rest.first(count));
        rest = rest.subspan(count);
    }
    const Query seals = connection_.query(
        fmt::format("INSERT INTO seals (game, {}) VALUES (?, ?, ?, ?, ?, ?, ?)", seal_columns), number(game));
    for (const Record& record : records) {
        if (!record.seal) continue;
        const Tally tally = record.tally.value_or(Tally{});
        seals->bind(2, record.event.seq);
        seals->bindNoCopy(3, record.seal->data(), static_cast<int>(record.seal->size()));
        int index = 3;
        for (const std::int64_t count : {tally.wins, tally.losses, tally.pushes, tally.net.hundredths})
            seals->bind(++index, count);
        seals->exec();
        seals->reset();
    }
}

void Appender::insert_events(GameId game, std::span<const Record> records) {
    static const std::string one_row = insert_sql(1);
    static const std::string many_rows = insert_sql(rows_at_once);
    const Query statement = connection_.query(records.size() == 1 ? one_row : many_rows);
    statement->clearBindings();
    statement->bind(1, number(game));
    std::array<TimeText, rows_at_once> times{};
    for (std::size_t row = 0; row < records.size(); ++row) {
        const Event& event = records[row].event;
        const int first = 2 + static_cast<int>(row) * columns_per_row;
        for_each_field(event, times[row], [&](Field field, const Value& value) {
            if (value.type == Value::Type::text) {
                statement->bindNoCopy(first + static_cast<int>(field),
                                      value.text.data());  // NOLINT(*-data-usage): it ends in a NUL
            } else {
                statement->bind(first + static_cast<int>(field), value.number);
            }
        });
        if (event.setup) statement->bind(first + columns_per_row - 1, setup_json(*event.setup).canonical());
    }
    statement->exec();
}

void transact(const Database& database, const std::function<void(Appender&)>& work) {
    Appender appender(*database.connection());
    database.connection()->write([&] { work(appender); });
}

}  // namespace blackjack
