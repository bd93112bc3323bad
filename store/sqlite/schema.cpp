#include "store/sqlite/schema.hpp"

#include <array>
#include <map>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "blackjack/error.hpp"
#include "engine/text/text.hpp"
#include "schema_sql.hpp"
#include "store/format/event_parser.hpp"
#include "store/format/fields.hpp"
#include "store/sqlite/open.hpp"

namespace blackjack {
namespace {

constexpr std::array<const char*, 2> table_names{"events", "seals"};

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

struct Model {
    int application_id;
    std::map<std::string, std::string> tables;
    std::map<std::string, std::string> triggers;
};

const Model& model() {
    static const Model made = [] {
        SQLite::Database memory(":memory:", SQLITE_OPEN_READWRITE);
        memory.exec(schema_sql);
        Model result{memory.execAndGet("PRAGMA application_id").getInt(), {}, triggers_of(memory)};
        for (const char* table : table_names) result.tables[table] = table_shape(memory, table);
        return result;
    }();
    return made;
}

const char* first_wrong_table(SQLite::Database& database) {
    for (const char* table : table_names) {
        if (table_shape(database, table) != model().tables.at(table)) return table;
    }
    return nullptr;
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
    if (application_id == model().application_id) return FileKind::ours;
    try {
        // A database rebuilt from `.dump` has lost its id.
        return application_id == 0 && first_wrong_table(*database) == nullptr ? FileKind::ours
                                                                              : FileKind::other_database;
    } catch (const SQLite::Exception&) {
        return FileKind::other_database;
    }
}

void create_schema(SQLite::Database& database) {
    database.exec("BEGIN IMMEDIATE");
    if (database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0) database.exec(schema_sql);
    database.exec("COMMIT");
}

void require_tables(SQLite::Database& database) {
    if (const auto format = database.execAndGet("PRAGMA user_version").getInt64(); format > current_format)
        refuse_newer_format(format);
    if (const char* table = first_wrong_table(database)) {
        throw Damage(fmt::format("its table '{}' is missing or has been altered; restore the file from a copy", table));
    }
}

std::vector<std::string> broken_triggers(SQLite::Database& database) {
    auto found = triggers_of(database);
    std::vector<std::string> broken;
    for (const auto& [trigger, sql] : model().triggers) {
        if (found[trigger] != sql) broken.push_back(trigger);
    }
    return broken;
}

}  // namespace blackjack
