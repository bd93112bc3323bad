#include <fmt/ranges.h>

#include "store/record/event_json.hpp"
#include "store/record/fields.hpp"
#include "store/sqlite/open.hpp"
#include "store/sqlite/queries.hpp"
#include "store/sqlite/rows.hpp"

namespace blackjack {
namespace {

constexpr std::size_t rows_at_once = 64;

std::string insertion(std::string_view table, std::string_view columns, int width, std::size_t rows) {
    std::string row = "(?1";
    for (int column = 0; column < width; ++column) row += ",?";
    // OR FAIL spares SQLite a statement journal; a failure rolls the whole transaction back anyway.
    return fmt::format("INSERT OR FAIL INTO {} (game, {}) VALUES {}", table, columns,
                       fmt::join(std::vector(rows, row + ")"), ","));
}

/// Many rows go in with one statement where they can. `game` is bound once for all of them, and then
/// `bind(statement, index of the row's first column, item, its place in the statement)` binds each.
template <typename Item, typename Bind>
void insert_rows(Connection& connection, std::string_view table, const std::string& columns, GameId game,
                 std::span<const Item> items, Bind bind) {
    const int width = static_cast<int>(std::ranges::count(columns, ',')) + 1;
    for (const std::size_t count : {rows_at_once, std::size_t{1}}) {
        const std::string sql = items.size() < count ? "" : insertion(table, columns, width, count);
        for (; items.size() >= count; items = items.subspan(count)) {
            const Query statement = connection.query(sql);
            statement->clearBindings();
            statement->bind(1, number(game));
            for (std::size_t row = 0; row < count; ++row)
                bind(*statement, 2 + static_cast<int>(row) * width, items[row], row);
            statement->exec();
        }
    }
}

void bind_event(SQLite::Statement& statement, int first, const Event& event, FieldTexts& texts) {
    if (event.setup) statement.bind(first, canonical_setup(*event.setup));
    for_each_field(event, texts, [&](const FieldDefinition& definition, const Value& value) {
        const int index = first + 1 + static_cast<int>(definition.field);
        if (definition.is_users_text) {
            statement.bind(index, std::string(value.text));  // it may hold a NUL
        } else if (value.type == Value::Type::text || value.type == Value::Type::list) {
            statement.bindNoCopy(index, value.text.data());  // it ends in a NUL
        } else {
            statement.bind(index, value.number);
        }
    });
}

void bind_seal(SQLite::Statement& statement, int first, const Record* record, std::size_t /*row*/) {
    statement.bind(first, record->event.seq);
    statement.bindNoCopy(first + 1, record->seal->data(), static_cast<int>(record->seal->size()));
    const Tally tally = record->tally.value_or(Tally{});
    int index = first + 2;
    for (const std::int64_t count : {tally.wins, tally.losses, tally.pushes, tally.net.hundredths})
        statement.bind(index++, count);
    if (const auto& signature = record->signature)
        statement.bindNoCopy(index, signature->bytes.data(), static_cast<int>(signature->bytes.size()));
    if (tally.own_net != Money{}) statement.bind(index + 1, tally.own_net.hundredths);
}

}  // namespace

GameId Appender::next_game_id() {
    const Query row = connection_.query(
        "SELECT max(coalesce((SELECT max(game) FROM events), 0), coalesce((SELECT max(game) FROM seals), 0), 0) + 1");
    row->executeStep();
    return GameId{read_key(row->getColumn(0))};
}

void Appender::require_next(GameId game, std::span<const Record> records) {
    if (records.empty()) return;
    if (const Query last = connection_.query("SELECT coalesce(max(seq), 0) FROM events WHERE game = ?", number(game));
        last->executeStep() && last->getColumn(0).getInt64() != records.front().event.seq - 1) {
        throw Error(
            fmt::format("another player has moved in game {} of {}, so this move was not recorded: resume the game to "
                        "go on from theirs",
                        number(game), connection_.name()));
    }
}

void Appender::append(GameId game, std::span<const Record> records) {
    require_next(game, records);
    insert(game, records);
}

void Appender::insert(GameId game, std::span<const Record> records) {
    if (records.empty()) return;
    if (const auto& setup = records.front().event.setup)
        raise_format(connection_.sql(), connection_.format(), format_of(*setup));

    const Format format = connection_.format();
    std::vector<FieldTexts> texts(std::min(records.size(), rows_at_once));
    std::vector<const Record*> sealed;
    const auto bind_record = [&](SQLite::Statement& statement, int first, const Record& record, std::size_t row) {
        bind_event(statement, first, record.event, texts[row]);
        if (record.seal) sealed.push_back(&record);
    };
    insert_rows(connection_, "events", event_columns(format), game, records, bind_record);
    insert_rows(connection_, "seals", seal_columns(format), game, std::span<const Record* const>(sealed), bind_seal);
}

void sync_every_commit(const Database& database) {
    Connection& connection = *database.connection();
    connection.guarded([&] { connection.sql().exec("PRAGMA synchronous = FULL"); });
}

void transact(const Database& database, const std::function<void(Appender&)>& work) {
    Appender appender(*database.connection());
    database.connection()->write([&] { work(appender); });
}

}  // namespace blackjack
