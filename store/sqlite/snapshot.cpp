#include "store/sqlite/snapshot.hpp"

#include <atomic>

#include <unistd.h>

#include "store/sqlite/open.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

struct InThisProcess {
    std::atomic<int> readers_with_shared_index = 0;
    std::atomic<int> writers_arriving = 0;
};

InThisProcess& in_this_process() {
    static InThisProcess counts;
    return counts;
}

bool is_there(const fs::path& file) { return access(file.c_str(), F_OK) == 0; }

/// A writer that dies at its first commit leaves a log that is only a header, or one that is not even that. A read-only
/// SQLite would try for ever to make sense of it.
bool holds_no_commit(const fs::path& wal, const FileStamp& stamp) {
    constexpr std::uintmax_t header_size = 32;
    constexpr std::string_view magic = "\x37\x7F\x06";
    if (stamp.first <= header_size) return true;
    const std::string start = start_of_file(wal, magic.size());
    return !start.empty() && start != magic;
}

}  // namespace

Snapshot::Snapshot(SQLite::Database& lock_holder, const fs::path& file) : lock_(file_of(lock_holder)), file_(file) {
    // Some read-only media have no locks, and they have no writers either.
    if (lock_.pMethods->xLock(&lock_, SQLITE_LOCK_SHARED) == SQLITE_BUSY)
        throw SQLite::Exception("locked", SQLITE_BUSY);

    const fs::path wal = wal_of(file);
    if (!is_there(wal)) {
        way_ = uses_wal(lock_holder) ? Way::file_alone : Way::plain;
        must_stay_absent_ = wal;
    } else if (const FileStamp stamp = stamp_of(wal); holds_no_commit(wal, stamp)) {
        way_ = Way::file_alone;
        wal_must_stay_ = stamp;
    } else if (!is_there(shm_of(file))) {
        way_ = Way::own_index;
        must_stay_absent_ = shm_of(file);
    } else {
        way_ = Way::shared_index;
        ++in_this_process().readers_with_shared_index;
        // After a crash, SQLite reads the log's unfinished end again for each transaction. So while the log lies
        // still, there is only one. A file's time is coarse, and shows the next write only if the last is long past.
        if (std::chrono::abs(fs::file_time_type::clock::now() - stamp.second) > std::chrono::seconds(2))
            wal_must_stay_ = stamp;
    }
}

Snapshot::~Snapshot() {
    if (way_ == Way::shared_index) --in_this_process().readers_with_shared_index;
    lock_.pMethods->xUnlock(&lock_, SQLITE_LOCK_NONE);
}

std::unique_ptr<SQLite::Database> Snapshot::connect() {
    if (way_ == Way::shared_index && in_this_process().writers_arriving > 0)
        throw SQLite::Exception("locked", SQLITE_BUSY);
    auto database =
        open_sqlite(file_, SQLITE_OPEN_READONLY, way_ == Way::file_alone ? "immutable=1" : "readonly_shm=1");
    sqlite3_db_config(database->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);

    if (way_ == Way::own_index) {
        // SQLite keeps the index in memory if it believes that it has the file to itself.
        sqlite3_file& opened = file_of(*database);
        without_locks_ = *opened.pMethods;
        without_locks_.xLock = without_locks_.xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; };
        opened.pMethods = &without_locks_;
        database->exec("PRAGMA locking_mode = EXCLUSIVE");
    }
    // While nothing may change, one transaction serves the whole snapshot.
    if (wal_must_stay_ || !must_stay_absent_.empty()) database->exec("BEGIN");
    return database;
}

void Snapshot::keep_to_one_moment(SQLite::Database& connection) {
    if (!is_undisturbed()) return;
    if (sqlite3_get_autocommit(connection.getHandle()) != 0)
        connection.exec("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1");
    if (way_ == Way::shared_index) wal_must_stay_.reset();
}

bool Snapshot::is_undisturbed() const {
    if (wal_must_stay_) return stamp_of(wal_of(file_)) == *wal_must_stay_;
    return must_stay_absent_.empty() || !is_there(must_stay_absent_);
}

ReadersKeptOut::ReadersKeptOut(Wait& wait) {
    ++in_this_process().writers_arriving;
    while (in_this_process().readers_with_shared_index > 0) {
        if (wait.pause()) continue;
        --in_this_process().writers_arriving;
        wait.give_up();
    }
}

ReadersKeptOut::~ReadersKeptOut() { --in_this_process().writers_arriving; }

}  // namespace blackjack
