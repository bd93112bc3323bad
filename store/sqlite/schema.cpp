#include <map>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/ranges.h>

#include "schema_sql.hpp"
#include "store/record/fields.hpp"
#include "store/sqlite/open.hpp"

namespace blackjack {
namespace {

constexpr std::array<const char*, 2> table_names{"events", "seals"};

struct SchemaStep {
    Format format;
    const char* sql;  ///< Makes that format's tables out of those of the one before.
};

constexpr auto schema_steps = std::to_array<SchemaStep>(
    {{Format::one, format_1_sql}, {Format::two, format_2_sql}, {Format::three, format_3_sql}});
static_assert(schema_steps.back().format == newest_format);

/// Empty unless the table is a real one: a view of the same name could run for ever.
struct Shape {
    std::string traits;                                        ///< STRICT and WITHOUT ROWID.
    std::vector<std::pair<std::string, std::string>> columns;  ///< Each one's name, and all else about it.

    bool operator==(const Shape&) const = default;
};

Shape table_shape(SQLite::Database& database, const char* table) {
    SQLite::Statement definition(database,
                                 "SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ? AND rootpage > 0");
    definition.bind(1, table);
    SQLite::Statement traits(database, fmt::format("PRAGMA main.table_list({})", table));
    if (!definition.executeStep() || !traits.executeStep()) return {};

    Shape shape{traits.getColumn("wr").getString() + traits.getColumn("strict").getString(), {}};
    for (SQLite::Statement rows(database, fmt::format("PRAGMA main.table_xinfo({})", table)); rows.executeStep();) {
        std::string& details = shape.columns.emplace_back(rows.getColumn("name").getText(), "").second;
        for (int column = 0; column < rows.getColumnCount(); ++column)
            details.append(rows.getColumn(column).getText()).append(",");
    }
    return shape;
}

std::map<std::string, std::string> triggers_of(SQLite::Database& database) {
    std::map<std::string, std::string> triggers;
    SQLite::Statement rows(database, "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'");
    while (rows.executeStep()) {
        const std::string sql = rows.getColumn(1).getString();
        triggers[rows.getColumn(0).getString()] = fmt::format("{}", fmt::join(split(sql, " \r\n\t"), " "));
    }
    return triggers;
}

/// What a sound database of one format looks like.
struct Model {
    int application_id = 0;
    std::map<std::string, Shape> tables;
    std::map<std::string, std::string> triggers;
};

const std::map<Format, Model>& models() {
    static const std::map<Format, Model> made = [] {
        std::map<Format, Model> by_format;
        SQLite::Database memory(":memory:", SQLITE_OPEN_READWRITE);
        for (const SchemaStep& step : schema_steps) {
            memory.exec(step.sql);
            Model& model = by_format[step.format];
            model = {memory.execAndGet("PRAGMA application_id").getInt(), {}, triggers_of(memory)};
            for (const char* table : table_names) model.tables[table] = table_shape(memory, table);
        }
        return by_format;
    }();
    return made;
}

const char* first_wrong_table(SQLite::Database& database, const Model& model) {
    for (const char* table : table_names) {
        if (table_shape(database, table) != model.tables.at(table)) return table;
    }
    return nullptr;
}

/// The tables decide, because a database that is rebuilt from `.dump` has lost its version and its id.
std::optional<Format> format_by_shape(SQLite::Database& database) {
    for (const auto& [format, model] : models()) {
        if (first_wrong_table(database, model) == nullptr) return format;
    }
    return std::nullopt;
}

}  // namespace

std::int64_t application_id() { return models().at(Format::one).application_id; }

bool has_our_tables(SQLite::Database& database) { return format_by_shape(database).has_value(); }

Format format_of_tables(SQLite::Database& database) {
    const std::int64_t stated = database.execAndGet("PRAGMA user_version").getInt64();
    refuse_if_newer(stated);
    if (const auto format = format_by_shape(database)) return *format;

    const Model& model = models().at(std::max(Format{stated}, Format::one));
    const char* const table = first_wrong_table(database, model);
    const auto& ours = model.tables.at(table).columns;
    const auto found = table_shape(database, table).columns;
    if (found.size() > ours.size() && std::equal(ours.begin(), ours.end(), found.begin())) {
        throw Error(
            fmt::format("its table '{}' has been given a column {}: drop that, and keep notes in a table of their own",
                        table, quote(found[ours.size()].first)));
    }
    throw Damage(fmt::format("its table '{}' is missing or has been altered; restore the file from a copy", table));
}

void raise_format(SQLite::Database& database, std::optional<Format> from, Format to) {
    for (const SchemaStep& step : schema_steps) {
        if (step.format > from && step.format <= to) database.exec(step.sql);
    }
}

std::vector<std::string> broken_triggers(SQLite::Database& database) {
    auto found = triggers_of(database);
    std::vector<std::string> broken;
    for (const auto& [trigger, sql] : models().at(format_of_tables(database)).triggers) {
        if (found[trigger] != sql) broken.push_back(trigger);
    }
    return broken;
}

}  // namespace blackjack
