#include "store/sqlite/access/open.hpp"

#include <chrono>
#include <thread>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "engine/text/text.hpp"
#include "store/system/files.hpp"

namespace blackjack {
namespace {

// Short, even pauses. SQLite's own grow to 100 ms, and would keep missing the gaps between a strategy's batches.
constexpr std::chrono::microseconds pause(500);
constexpr std::chrono::seconds patience(60);

std::string uri_of(const std::filesystem::path& file, std::string_view options) {
    const std::string path = std::filesystem::absolute(file).string();
    return fmt::format("file://{}?{}", replace_all(replace_all(replace_all(path, "%", "%25"), "?", "%3f"), "#", "%23"),
                       options);
}

bool is_writable(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

}  // namespace

bool wait_for_lock(int tries) {
    std::this_thread::sleep_for(pause);
    return tries < patience / pause;
}

std::unique_ptr<SQLite::Database> open_sqlite(const std::filesystem::path& file, int flags, std::string_view options) {
    auto database =
        std::make_unique<SQLite::Database>(uri_of(file, options), flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX);
    sqlite3* const handle = database->getHandle();
    sqlite3_busy_handler(handle, [](void*, int tries) { return wait_for_lock(tries) ? 1 : 0; }, nullptr);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, static_cast<int>(longest_line));
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    // The triggers guard against other programs. Ours only inserts, and the primary key refuses a duplicate.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    return database;
}

std::unique_ptr<SQLite::Database> open_for_reading(const std::filesystem::path& file) {
    const std::filesystem::path real = std::filesystem::canonical(file);
    // Only a connection that may write can fold the write-ahead log into the file when it is the last to leave.
    if (is_writable(real) && is_writable(real.parent_path())) return open_sqlite(real, SQLITE_OPEN_READWRITE);
    if (!std::filesystem::exists(real.string() + "-wal")) return open_sqlite(real, SQLITE_OPEN_READONLY, "immutable=1");
    if (std::filesystem::exists(real.string() + "-shm")) return open_sqlite(real, SQLITE_OPEN_READONLY);
    // A copy with its log but without the log's index, which must then be built in memory.
    auto database = open_sqlite(real, SQLITE_OPEN_READONLY, "vfs=unix-none");
    database->exec("PRAGMA locking_mode = EXCLUSIVE");
    return database;
}

}  // namespace blackjack
