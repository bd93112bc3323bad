#include "store/sqlite/rows.hpp"

#include <algorithm>

#include <SQLiteCpp/Column.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "blackjack/error.hpp"
#include "store/fields.hpp"
#include "store/log/event_json.hpp"
#include "store/log/event_parser.hpp"

namespace blackjack {
namespace {

Value value_of(const SQLite::Column& column) {
    switch (column.getType()) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return {Value::Type::number, column.getInt64()};
    case SQLITE_TEXT: {
        const char* const text = column.getText();
        return {Value::Type::text, 0, {text, static_cast<std::size_t>(column.getBytes())}};
    }
    default: return {Value::Type::other};
    }
}

void read_setup(const Value& stored, Event& event) {
    if (event.kind != Kind::game_start) {
        if (stored.type != Value::Type::absent)
            throw Damage(fmt::format("'setup' does not belong in {}", name(event.kind)));
        return;
    }
    if (stored.type != Value::Type::text) throw Damage("'setup' is missing");
    auto setup = parse_setup(stored.text);
    if (setup_json(*setup).canonical() != stored.text) throw Damage("'setup' is not in canonical form");
    event.setup = std::move(setup);
}

}  // namespace

const std::string& event_columns() {
    static const std::string columns = fmt::format("{}, setup", fmt::join(Names<Field>::all, ", "));
    return columns;
}

void read_event_row(SQLite::Statement& row, Record& record) {
    Row fields;
    for (std::size_t index = 0; index < field_count; ++index) {
        Value& value = fields.values[index] = value_of(row.getColumn(static_cast<int>(index)));
        if (is_flag(static_cast<Field>(index)) && value.number == 1) value.type = Value::Type::flag;
    }
    record.event.seq = fields[Field::seq].type == Value::Type::number ? fields[Field::seq].number : read_key(row, 0);
    try {
        read_fields(fields, record.event);
        read_setup(value_of(row.getColumn(field_count)), record.event);
    } catch (const Damage& damage) {
        record.unreadable = damage.what();
    }
}

std::optional<Checkpoint> read_seal_row(SQLite::Statement& row) {
    Checkpoint checkpoint{.receipt = {.seq = read_key(row, 0)}};
    const SQLite::Column hash = row.getColumn(1);
    if (!hash.isBlob() || static_cast<std::size_t>(hash.getBytes()) != checkpoint.receipt.seal.size())
        return std::nullopt;
    std::copy_n(static_cast<const std::uint8_t*>(hash.getBlob()), checkpoint.receipt.seal.size(),
                checkpoint.receipt.seal.begin());

    Tally& tally = checkpoint.tally;
    int column = 2;
    for (std::int64_t* const count : {&tally.wins, &tally.losses, &tally.pushes, &tally.net.hundredths}) {
        const Value value = value_of(row.getColumn(column++));
        const std::int64_t lowest = count == &tally.net.hundredths ? -largest_number : 0;
        if (value.type != Value::Type::number || value.number < lowest || value.number > largest_number)
            return std::nullopt;
        *count = value.number;
    }
    return checkpoint;
}

std::int64_t read_key(SQLite::Statement& row, int column) {
    const SQLite::Column key = row.getColumn(column);
    if (!key.isInteger()) throw Damage("the database is damaged: a row's game or seq is not a whole number");
    return key.getInt64();
}

}  // namespace blackjack
