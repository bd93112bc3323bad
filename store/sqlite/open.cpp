#include "store/sqlite/open.hpp"

#include <blackjack/card.hpp>
#include <fmt/format.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;
using Header = std::array<char, 100>;

std::string uri_of(const fs::path& file, std::string_view options) {
    const std::string path = fs::absolute(file).string();
    return fmt::format("file://{}?{}", replace_all(replace_all(replace_all(path, "%", "%25"), "?", "%3f"), "#", "%23"),
                       options);
}

Header header_of(SQLite::Database& database) {
    sqlite3_file& file = file_of(database);
    Header header{};
    const int status = file.pMethods->xRead(&file, header.data(), header.size(), 0);
    if (status != SQLITE_OK && status != SQLITE_IOERR_SHORT_READ)
        throw SQLite::Exception("disk I/O error", SQLITE_IOERR);
    return header;
}

}  // namespace

std::unique_ptr<SQLite::Database> open_sqlite(const fs::path& file, int flags, std::string_view options) {
    auto database =
        std::make_unique<SQLite::Database>(uri_of(file, options), flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX);
    sqlite3* const handle = database->getHandle();
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, static_cast<int>(longest_line));
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    // The triggers guard against other programs. Ours only inserts, and the primary key refuses a duplicate.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    // People's own indexes call SQLite's JSON functions. No schema can call the one function that we add.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 1, nullptr);
    return database;
}

sqlite3_file& file_of(SQLite::Database& database) {
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    return *file;
}

bool has_moved(SQLite::Database& database) {
    int moved = 0;
    sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

fs::path database_path(const fs::path& file) {
    const std::string name = display_name(file);
    if (file.empty()) throw Error("the database's name is empty");
    if (is_side_file(file)) {
        throw Error(fmt::format(
            "{} is only a part of a database: open the file whose name it has, and keep them together", name));
    }
    try {
        if ((file == ":memory:" || file.string().starts_with("file:")) && !fs::exists(file)) {
            throw Error(
                fmt::format("{0} is a special name to SQLite, and games are kept in files: for a file of that "
                            "name, write ./{0}",
                            name));
        }
        const fs::path whole = fs::weakly_canonical(fs::absolute(file));
        const std::size_t longest =
            static_cast<std::size_t>(sqlite3_vfs_find(nullptr)->mxPathname) - std::size("-journal");
        if (whole.string().size() > longest) {
            throw Error(
                fmt::format("cannot open {}: its whole path has {} bytes, and SQLite takes {}; move it higher up", name,
                            whole.string().size(), longest));
        }
        return whole;
    } catch (const fs::filesystem_error& failure) {
        throw Error(fmt::format("cannot open {}: {}", name, lower_case(failure.code().message())));
    }
}

FileKind identify(const fs::path& file) {
    std::error_code unreachable;
    const fs::file_status status = fs::status(file, unreachable);
    if (!fs::exists(status)) return FileKind::missing;
    if (!fs::is_regular_file(status)) return FileKind::not_a_database;
    if (fs::file_size(file, unreachable) == 0) return FileKind::empty;

    const Header header = header_of(*open_sqlite(file, SQLITE_OPEN_READONLY));
    if (!std::string_view(header.data(), header.size()).starts_with(sqlite_header)) return FileKind::not_a_database;
    constexpr std::size_t application_id_offset = 68;
    std::int64_t id = 0;
    for (std::size_t byte = 0; byte < 4; ++byte)
        id = id * 256 + static_cast<unsigned char>(header[application_id_offset + byte]);
    if (id == 0) return FileKind::unmarked;
    return id == application_id() ? FileKind::ours : FileKind::other_database;
}

bool uses_wal(SQLite::Database& database) {
    constexpr std::size_t read_version_offset = 19;
    return header_of(database)[read_version_offset] == 2;
}

void refuse(FileKind kind, const fs::path& file) {
    const std::string name = display_name(file);
    if (kind == FileKind::missing) throw Error(Cause::no_games, name + " does not exist");
    if (kind == FileKind::empty) throw Error(Cause::no_games, name + " is empty");
    if (file.extension() == ".jsonl") throw Error(Cause::log_as_database, name + " is not a database");
    throw Error(name + " is not a blackjack database: name another file");
}

}  // namespace blackjack
