#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/sqlite/open.hpp"
#include "store/sqlite/snapshot.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

constexpr int pages_between_checkpoints = 2000;

class Writer final : public Connection {
public:
    Writer(const fs::path& given, Durability durability, const Watch& watch)
        : Connection(display_name(given), database_path(given), watch) {
        guarded([&] {
            require_ours_or_new(given);
            const ReadersKeptOut alone(wait());
            // A seed gives away every card to come, so other users may not read a new file. This opens no descriptor,
            // whose closing would drop locks; and if it fails for any cause but an existing file, SQLite will say why.
            static_cast<void>(mknod(file().c_str(), S_IFREG | S_IRUSR | S_IWUSR | S_IRGRP, 0));
            attach(open_sqlite(file(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
            set_waiting(true);
            // The tables go in before the switch to WAL, so that the file's own header always says whose it is.
            if (sql().execAndGet("PRAGMA page_count").getInt64() == 0) create_tables(Format::one);
            format();
            switch_to_wal();
            sql().exec(durability == Durability::full ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
            format();  // the first read since the switch makes the log
            files_.emplace(file());
            take_over_checkpoints();
        });
    }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    ~Writer() override {
        try {
            finish_writing();
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the commits are safe in the log
        }
        if (is_in_place()) {
            wait_for_readers_to_leave();
        } else {
            rescue();
        }
        detach();
    }

    void write(const std::function<void()>& work) override {
        const std::scoped_lock lock(mutex());
        require_in_place();
        last_write_failed_ = true;
        Connection::write(work);
        last_write_failed_ = false;
        require_in_place();
        if (wal_pages_ < pages_between_checkpoints) return;
        try {
            checkpoint();
        } catch (const SQLite::Exception&) {  // NOLINT(bugprone-empty-catch): a later commit or the end tries again
        }
    }

    void finish_writing() override {
        if (std::exchange(has_finished_, true)) return;
        files_->sign_out();
        wait().outlast_stop();
        try {
            guarded([&] { wait_for_whole_checkpoint(); });
        } catch (const Error& error) {
            if (!is_in_place()) throw;
            throw Error(Cause::latest_is_in_the_wal,
                        fmt::format("{0}. Nothing is lost, but {1} is whole only with {1}-wal beside it", error.what(),
                                    name()));
        }
    }

    void require_in_place() override {
        if (!is_in_place()) throw Error(rescue());
    }

private:
    void require_ours_or_new(const fs::path& given) {
        const bool log_is_in_use = HeldFiles::has_writer(file());
        const FileKind kind = identify(file());
        if (kind == FileKind::missing || kind == FileKind::empty) {
            if (!log_is_in_use) return;
            throw Error(fmt::format("a program is still playing in a file that was called {}: end it first", name()));
        }
        // Two writers with an index each would write over one another. One that leaves signs out before its index goes.
        const auto has_index = [&] { return access(shm_of(file()).c_str(), F_OK) == 0; };
        if (log_is_in_use && !has_index() && HeldFiles::has_writer(file()) && !has_index())
            throw Error(fmt::format("the -shm file of {} was removed while a program is playing in it: end that first",
                                    name()));
        if (kind == FileKind::unmarked) {
            connect_to_read(given, watch());  // refuses it untouched unless it has our tables
        } else if (kind != FileKind::ours) {
            refuse(kind, given);
        }
        // SQLite would fall back on reading, and make side files that its owner cannot write.
        if (access(file().c_str(), W_OK) != 0) throw SQLite::Exception("read-only", SQLITE_READONLY);
    }

    /// Two programs that switch a new file at once can get "locked" without SQLite waiting at all.
    void switch_to_wal() {
        while (sql().tryExec("PRAGMA journal_mode = WAL") != SQLITE_OK) {
            if (sql().getErrorCode() != SQLITE_BUSY) throw SQLite::Exception(sql().getHandle());
            wait().pause_or_throw();
        }
    }

    /// Taking the hook turns SQLite's own checkpoints off.
    void take_over_checkpoints() {
        const auto note_size = [](void* pages, sqlite3*, const char*, int count) {
            *static_cast<int*>(pages) = count;
            return SQLITE_OK;
        };
        sqlite3_wal_hook(sql().getHandle(), note_size, &wal_pages_);
    }

    // SQLite before 3.51.3 can corrupt a file when a checkpoint overlaps another connection's write. So this connection
    // holds the write lock while a second one does the checkpoint. It never waits, and says whether it was a whole one:
    // a checkpoint stops at what the oldest reader sees, and the file alone is then neither the old nor the new.
    bool checkpoint() {
        set_waiting(false);
        const int status = sql().tryExec("BEGIN IMMEDIATE");
        set_waiting(true);
        if (status % 256 == SQLITE_BUSY) return false;
        sql().check(status);
        const std::unique_ptr<SQLite::Database, void (*)(SQLite::Database*)> holding(
            &sql(), [](SQLite::Database* locked) { locked->tryExec("ROLLBACK"); });
        const auto second = open_sqlite(file(), SQLITE_OPEN_READWRITE);
        SQLite::Statement result(*second, "PRAGMA wal_checkpoint(PASSIVE)");
        result.executeStep();
        wal_pages_ = 0;
        const bool was_blocked = result.getColumn(0).getInt() != 0;
        return !was_blocked && result.getColumn("checkpointed").getInt() == result.getColumn("log").getInt();
    }

    void wait_for_whole_checkpoint() {
        // Each try takes the write lock, so they are far enough apart to leave other programs their turn.
        for (require_in_place(); !files_->has_other_writer() && !checkpoint(); require_in_place()) {
            if (last_write_failed_ || !wait().pause(milliseconds(10)))
                throw Error("stopped waiting for another program to let go of " + name());
        }
    }

    /// Closing removes the log and its index only if nobody else is there. The last writer sees to that: asking for the
    /// exclusive lock keeps new snapshots out, and those under way end within moments.
    void wait_for_readers_to_leave() {
        set_waiting(false);
        sqlite3_file& lock = file_of(sql());
        bool is_last = true;
        const auto take = [&](int level, milliseconds patience) {
            return keep_trying(patience,
                               [&] {
                                   is_last = !files_->has_other_writer();
                                   return !is_last || lock.pMethods->xLock(&lock, level) == SQLITE_OK;
                               }) &&
                   is_last;
        };
        // Only another writer that is leaving holds the reserved lock, and it is waiting for us to go.
        if (!take(SQLITE_LOCK_RESERVED, milliseconds(20)) || !take(SQLITE_LOCK_EXCLUSIVE, milliseconds(1000)))
            lock.pMethods->xUnlock(&lock, SQLITE_LOCK_SHARED);
    }

    bool is_in_place() {
        return where_things_stand_.empty() && !has_moved(sql()) && files_->wal_is_in_place() &&
               files_->shm_is_in_place();
    }

    /// The latest commits are in the log, which has not gone with the file. This brings the two together if it can.
    const std::string& rescue() {
        if (!where_things_stand_.empty()) return where_things_stand_;
        sqlite3_db_config(sql().getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        set_waiting(false);
        const bool is_whole =
            !files_->database_is_deleted() && !files_->has_rival() && keep_trying(milliseconds(2000), [&] {
                return sqlite3_wal_checkpoint_v2(sql().getHandle(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr,
                                                 nullptr) == SQLITE_OK;
            });
        const std::string what_happened = what_has_happened();
        const std::optional<fs::path> kept = clear_old_name(is_whole);
        if (is_whole)
            return where_things_stand_ =
                       what_happened + ". It holds all that was recorded up to now, which may be more than was shown";
        if (!kept) return where_things_stand_ = what_happened + ", so its latest events may be lost";
        return where_things_stand_ = fmt::format(
                   "{}. The latest events are only in {}: to read them, put that beside a copy "
                   "of the database as it was, under the copy's name with -wal added",
                   what_happened, display_name(*kept));
    }

    std::string what_has_happened() {
        if (!has_moved(sql()))
            return fmt::format("the -wal or -shm file of {} was removed while it was being written", name());
        if (files_->database_is_deleted()) return name() + " was deleted or replaced while it was being written";
        const auto now = files_->database_now();
        return fmt::format("{} was moved{} while it was being written", name(), now ? " to " + display_name(*now) : "");
    }

    /// SQLite would apply our log to the next file of that name. Gives where it is kept, if it is still needed.
    std::optional<fs::path> clear_old_name(bool database_is_whole) {
        std::error_code gone;
        const fs::path kept = wal_of(file()).string() + ".kept";
        if (!files_->wal_is_in_place()) return fs::exists(kept, gone) ? std::optional(kept) : std::nullopt;
        if (!has_moved(sql()) && !database_is_whole) return std::nullopt;  // it is where it belongs, and in use
        if (files_->shm_is_in_place()) fs::remove(shm_of(file()), gone);
        if (database_is_whole) {
            fs::remove(wal_of(file()), gone);
            return std::nullopt;
        }
        fs::rename(wal_of(file()), kept, gone);
        return gone ? wal_of(file()) : kept;
    }

    std::optional<HeldFiles> files_;
    int wal_pages_ = 0;
    bool last_write_failed_ = false;  ///< Then it may have waited as long as it should already.
    bool has_finished_ = false;
    std::string where_things_stand_;  ///< Once the file has moved.
};

}  // namespace

std::shared_ptr<Connection> connect_to_write(const fs::path& file, Durability durability, const Watch& watch) {
    return std::make_shared<Writer>(file, durability, watch);
}

}  // namespace blackjack
