#include "store/sqlite/rows.hpp"

#include <algorithm>

#include <SQLiteCpp/Column.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "blackjack/error.hpp"
#include "store/format/event_json.hpp"
#include "store/format/event_parser.hpp"
#include "store/format/fields.hpp"

namespace blackjack {
namespace {

Value value_of(sqlite3_value* column) {
    switch (sqlite3_value_type(column)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return {Value::Type::number, sqlite3_value_int64(column)};
    case SQLITE_TEXT: {
        // Asked for as a blob, text is not copied to add a NUL.
        const auto* const text = static_cast<const char*>(sqlite3_value_blob(column));
        return {Value::Type::text, 0, {text, static_cast<std::size_t>(sqlite3_value_bytes(column))}};
    }
    default: return {Value::Type::other};
    }
}

void require_whole_key(bool is_whole) {
    if (!is_whole) throw Damage("the database is damaged: a row's game or seq is not a whole number");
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

void read_event_row(Columns row, Record& record) {
    Row fields;
    for (std::size_t index = 0; index < field_count; ++index) fields.values[index] = value_of(row[index]);
    for (const Field flag : flag_fields) {
        if (fields[flag].number == 1) fields[flag].type = Value::Type::flag;
    }
    require_whole_key(fields[Field::seq].type == Value::Type::number);
    record.event.seq = fields[Field::seq].number;
    try {
        read_fields(fields, record.event);
        read_setup(value_of(row[field_count]), record.event);
    } catch (const Damage& damage) {
        record.unreadable = damage.what();
    }
}

std::optional<Checkpoint> read_seal_row(Columns row) {
    Checkpoint checkpoint{.receipt = {.seq = read_key(row[0])}};
    Seal& seal = checkpoint.receipt.seal;
    if (sqlite3_value_type(row[1]) != SQLITE_BLOB || sqlite3_value_bytes(row[1]) != std::ssize(seal))
        return std::nullopt;
    std::copy_n(static_cast<const std::uint8_t*>(sqlite3_value_blob(row[1])), seal.size(), seal.begin());

    Tally& tally = checkpoint.tally;
    std::size_t column = 2;
    for (std::int64_t* const count : {&tally.wins, &tally.losses, &tally.pushes, &tally.net.hundredths}) {
        const Value value = value_of(row[column++]);
        const std::int64_t lowest = count == &tally.net.hundredths ? -largest_number : 0;
        if (value.type != Value::Type::number || value.number < lowest || value.number > largest_number)
            return std::nullopt;
        *count = value.number;
    }
    return checkpoint;
}

std::int64_t read_key(sqlite3_value* column) {
    require_whole_key(sqlite3_value_type(column) == SQLITE_INTEGER);
    return sqlite3_value_int64(column);
}

std::int64_t read_key(const SQLite::Column& column) {
    require_whole_key(column.isInteger());
    return column.getInt64();
}

}  // namespace blackjack
