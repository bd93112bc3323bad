#include "store/sqlite/access/schema.hpp"

#include <array>
#include <map>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "blackjack/error.hpp"
#include "engine/text/text.hpp"
#include "schema_sql.hpp"
#include "store/format/formats.hpp"
#include "store/sqlite/access/open.hpp"

namespace blackjack {
namespace {

constexpr std::array<const char*, 2> table_names{"events", "seals"};

struct SchemaStep {
    Format format;
    const char* sql;  ///< Makes that format's tables out of those of the one before.
};

constexpr auto schema_steps = std::to_array<SchemaStep>({{Format::one, schema_sql}});
static_assert(schema_steps.back().format == newest_format);

/// Empty unless the table is a real one: a view of the same name could run for ever.
std::string table_shape(SQLite::Database& database, const char* table) {
    SQLite::Statement definition(database,
                                 "SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ? AND rootpage > 0");
    definition.bind(1, table);
    if (!definition.executeStep()) return "";
    std::string shape;
    for (const char* pragma : {"table_list", "table_xinfo"}) {
        SQLite::Statement rows(database, fmt::format("PRAGMA main.{}({})", pragma, table));
        while (rows.executeStep()) {
            for (int column = 0; column < rows.getColumnCount(); ++column)
                shape.append(rows.getColumn(column).getText()).append(",");
        }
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
    int application_id;
    std::map<std::string, std::string> tables;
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

FileKind identify(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file)) return FileKind::not_a_database;
    if (std::filesystem::file_size(file) == 0) return FileKind::empty;

    // The header is read through SQLite: closing a descriptor of our own would drop this process's locks on the file.
    const auto database = open_sqlite(file, SQLITE_OPEN_READONLY, "immutable=1");
    sqlite3_file* raw = nullptr;
    sqlite3_file_control(database->getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&raw));
    std::array<char, 100> header{};
    const int status = raw->pMethods->xRead(raw, header.data(), header.size(), 0);
    if (status != SQLITE_OK && status != SQLITE_IOERR_SHORT_READ)
        throw SQLite::Exception("disk I/O error", SQLITE_IOERR);
    if (!std::string_view(header.data(), header.size()).starts_with("SQLite format 3")) return FileKind::not_a_database;

    constexpr std::size_t application_id_offset = 68;
    std::int64_t application_id = 0;
    for (std::size_t byte = 0; byte < 4; ++byte)
        application_id = application_id * 256 + static_cast<unsigned char>(header[application_id_offset + byte]);
    if (application_id == models().at(Format::one).application_id) return FileKind::ours;
    try {
        return application_id == 0 && format_by_shape(*database) ? FileKind::ours : FileKind::other_database;
    } catch (const SQLite::Exception&) {
        return FileKind::other_database;
    }
}

Format format_of_tables(SQLite::Database& database) {
    const std::int64_t stated = database.execAndGet("PRAGMA user_version").getInt64();
    refuse_if_newer(stated);
    if (const auto format = format_by_shape(database)) return *format;
    throw Damage(fmt::format("its table '{}' is missing or has been altered; restore the file from a copy",
                             first_wrong_table(database, models().at(std::max(Format{stated}, Format::one)))));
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
