#include "store/sqlite/rows.hpp"

#include <algorithm>

#include <SQLiteCpp/Column.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "blackjack/error.hpp"
#include "store/record/fields.hpp"
#include "store/format/setup_text.hpp"

namespace blackjack {
namespace {

[[gnu::always_inline]] inline Value value_of(sqlite3_value* column) {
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

std::optional<std::int64_t> number_from(std::int64_t lowest, sqlite3_value* column) {
    const Value value = value_of(column);
    if (value.type != Value::Type::number || value.number < lowest || value.number > largest_number)
        return std::nullopt;
    return value.number;
}

/// Says whether the column is a blob of just that size.
bool read_blob(sqlite3_value* column, std::span<std::uint8_t> bytes) {
    if (sqlite3_value_type(column) != SQLITE_BLOB || sqlite3_value_bytes(column) != std::ssize(bytes)) return false;
    std::copy_n(static_cast<const std::uint8_t*>(sqlite3_value_blob(column)), bytes.size(), bytes.begin());
    return true;
}

void read_setup(const Value& stored, Event& event) {
    if (event.kind != Kind::game_start) {
        if (stored.type != Value::Type::absent)
            throw Damage(fmt::format("'setup' does not belong in {}", name(event.kind)));
        return;
    }
    if (stored.type != Value::Type::text) throw Damage("'setup' is missing");
    event.setup = parse_canonical_setup(stored.text);
}

}  // namespace

std::string event_columns(Format format) {
    std::string columns = "setup";
    for (const FieldDefinition& field : fields_of(format)) columns.append(", ").append(field.name);
    return columns;
}

std::string seal_columns(Format format) {
    return std::string("seq, hash, wins, losses, pushes, net") + (format >= fair_games_since ? ", signature" : "");
}

void read_event_row(Columns row, Format format, Record& record) {
    const Columns plain = row.subspan(1);
    Row fields;
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const Value value = value_of(plain[index]);
        if (value.type == Value::Type::absent) continue;
        const bool is_set_flag = all_fields[index].type == Value::Type::flag && value.number == 1;
        fields.values[index] = is_set_flag ? Value{Value::Type::flag} : value;
        if (all_fields[index].type == Value::Type::list && value.type == Value::Type::text)
            fields.values[index].type = Value::Type::list;
    }
    require_whole_key(fields[Field::seq].type == Value::Type::number);
    record.event.seq = fields[Field::seq].number;
    try {
        read_fields(fields, format, record.event);
        read_setup(value_of(row.front()), record.event);
    } catch (const Damage& damage) {
        record.unreadable = damage.what();
    }
}

std::optional<Checkpoint> read_seal_row(Columns row) {
    Checkpoint checkpoint{.receipt = {.seq = read_key(row[0])}};
    if (!read_blob(row[1], checkpoint.receipt.seal)) return std::nullopt;
    constexpr std::size_t signature_column = 6;
    const bool is_signed = row.size() > signature_column && sqlite3_value_type(row[signature_column]) != SQLITE_NULL;
    if (is_signed && !read_blob(row[signature_column], checkpoint.receipt.signature.emplace().bytes))
        return std::nullopt;

    const auto wins = number_from(0, row[2]);
    const auto losses = number_from(0, row[3]);
    const auto pushes = number_from(0, row[4]);
    const auto net = number_from(-largest_number, row[5]);
    if (!wins || !losses || !pushes || !net) return std::nullopt;
    checkpoint.tally = {*wins, *losses, *pushes, Money{*net}};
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
