// One short stay of a reader in a database that others may be writing.
//
// An ordinary SQLite reader creates `-wal` and `-shm` under its own user, which locks the owner out, and folds the log
// into the file as it leaves, which changes evidence. A snapshot takes SQLite's shared lock first. While that is held
// no writer can remove those two files, so it can look at which of them are there and read accordingly.
#pragma once

#include <SQLiteCpp/Database.h>
#include <blackjack/system.hpp>
#include <sqlite3.h>

#include "store/sqlite/connection.hpp"

namespace blackjack {

class Snapshot {
public:
    /// `lock_holder` is a connection to the file that runs no SQL. Throws SQLite::Exception if the file is locked.
    Snapshot(SQLite::Database& lock_holder, const std::filesystem::path& file);
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    ~Snapshot();

    /// The connection must be closed before the snapshot ends.
    std::unique_ptr<SQLite::Database> connect();

    /// All that the connection reads from now on is of this moment, so a writer that can see the snapshot does it no
    /// harm.
    void keep_to_one_moment(SQLite::Database& connection);

    /// False once a writer has come who could not see this snapshot. What has been read since may be torn or out of
    /// date.
    bool is_undisturbed() const;

private:
    enum class Way : std::uint8_t { plain, file_alone, own_index, shared_index };

    sqlite3_file& lock_;
    std::filesystem::path file_;
    Way way_ = Way::plain;
    std::filesystem::path must_stay_absent_;
    std::optional<FileStamp> wal_must_stay_;
    sqlite3_io_methods without_locks_{};
};

/// A process maps a `-shm` file once for all its connections, and a snapshot maps it read-only. So while one of these
/// lives no snapshot does, and a writer can map it first.
class ReadersKeptOut {
public:
    explicit ReadersKeptOut(Wait& wait);
    ReadersKeptOut(const ReadersKeptOut&) = delete;
    ReadersKeptOut& operator=(const ReadersKeptOut&) = delete;
    ~ReadersKeptOut();
};

}  // namespace blackjack
