#include <SQLiteCpp/Backup.h>
#include <fmt/format.h>

#include "store/sqlite/open.hpp"
#include "store/sqlite/snapshot.hpp"

namespace blackjack {
namespace {

/// Copies a database that is inside a transaction over all that `file` holds, for as long as `is_wanted` says so. It
/// does not sync. Throws Error if the copy cannot be written, and Stopped.
void copy_pages(SQLite::Database& source, const std::filesystem::path& file, const std::function<bool()>& is_wanted,
                const Watch& watch) {
    constexpr int pages_at_once = 1000;
    std::filesystem::resize_file(file, 0);
    const auto copy = open_sqlite(file, SQLITE_OPEN_READWRITE);
    copy->exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    try {
        for (SQLite::Backup backup(*copy, source); is_wanted() && backup.executeStep(pages_at_once) != SQLITE_DONE;) {
            const int pages = backup.getTotalPageCount();
            watch.report("copying", pages - backup.getRemainingPageCount(), pages);
        }
    } catch (const SQLite::Exception& failure) {
        if (failure.getErrorCode() != SQLITE_FULL && failure.getErrorCode() != SQLITE_IOERR_WRITE) throw;
        throw Error(fmt::format("cannot write the copy ({}): check its disk and the free space there", failure.what()));
    }
}

// A reader is a series of short snapshots. Between them it holds nothing, so the last writer to leave can always tidy
// up, however long the reader's own program stalls or idles.

using Clock = Wait::Clock;

constexpr std::chrono::milliseconds shortest_snapshot(25);
constexpr int stay_to_arrival = 20;  // a large log without an index is slow to open, so that is not done often

/// What a reader meets while a writer is arriving, leaving or rebuilding the index.
bool passes_by_itself(const SQLite::Exception& failure, Clock::duration waited) {
    const int code = failure.getErrorCode() % 256;
    if (code == SQLITE_CANTOPEN) return waited < std::chrono::milliseconds(500);  // a new side file has no mode yet
    return code == SQLITE_BUSY || code == SQLITE_PROTOCOL ||
           (code == SQLITE_READONLY && failure.getExtendedErrorCode() != SQLITE_READONLY_ROLLBACK);
}

class Reader final : public Connection {
public:
    Reader(const std::filesystem::path& given, const std::filesystem::path& whole_path, const Watch& watch)
        : Connection(display_name(given), whole_path, watch), given_(given) {
        try {
            guarded([&] {
                if (kind_ == FileKind::unmarked && !has_our_tables(sql())) refuse(kind_, given_);
                format();
            });
        } catch (...) {
            leave();
            throw;
        }
        idle_closer_ = std::jthread([this](const std::stop_token& stop) { close_idle_snapshots(stop); });
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    ~Reader() override {
        idle_closer_ = {};
        leave();
    }

    void write(const std::function<void()>& /*work*/) override {
        throw Error("cannot write " + name() + ": it was opened to read");
    }

    std::shared_ptr<Connection> open_again() override {
        const std::scoped_lock lock(mutex());
        require_same_file();
        auto another = std::make_shared<Reader>(given_, file(), watch());
        require_same_file();
        return another;
    }

    void copy_to(const std::filesystem::path& empty_file) override {
        // A writer that disturbs the first try cannot take its log away while this lasts, so the next try reads through
        // that log, where nothing can disturb it.
        std::unique_ptr<SQLite::Database> second_lock_holder;
        std::optional<Snapshot> stay;
        guarded([&] {
            if (!stay) {
                second_lock_holder = open_sqlite(file(), SQLITE_OPEN_READONLY);
                stay.emplace(*second_lock_holder, file());
            }
            snapshot_->keep_to_one_moment(sql());
            leave_at_ = Clock::now();
            copy_pages(sql(), empty_file, [&] { return snapshot_->is_undisturbed(); }, watch());
        });
    }

private:
    void require_same_file() {
        if (has_moved(*lock_holder_)) throw Error(name() + " was renamed or deleted while it was being read");
    }

    void run(const std::function<void()>& work) override {
        if (watch().stop.stop_requested()) throw Stopped("stopped while reading " + name());
        if (!lock_holder_) open_lock_holder();
        // It never waits inside a snapshot: whoever it would wait for may be waiting for that snapshot to end.
        while (!attempt(work)) {
            leave();
            wait().pause_or_throw();
        }
    }

    void open_lock_holder() {
        kind_ = identify(file());
        if (kind_ != FileKind::ours && kind_ != FileKind::unmarked) refuse(kind_, given_);
        lock_holder_ = open_sqlite(file(), SQLITE_OPEN_READONLY);
    }

    /// Says whether the work was done on a true picture of the file. Its failures count only then, too.
    bool attempt(const std::function<void()>& work) {
        try {
            if (snapshot_ && (Clock::now() >= leave_at_ || !is_attached())) leave();
            if (!snapshot_) arrive();
            work();
            return snapshot_->is_undisturbed();
        } catch (const SQLite::Exception& failure) {
            if (passes_by_itself(failure, wait().so_far()) || (snapshot_ && !snapshot_->is_undisturbed())) return false;
            leave();
            throw;
        } catch (const Error&) {
            if (snapshot_ && !snapshot_->is_undisturbed()) return false;
            throw;
        }
    }

    void arrive() {
        require_same_file();
        const Clock::time_point began = Clock::now();
        attach(snapshot_.emplace(*lock_holder_, file()).connect());
        sql().exec("SELECT 1 FROM sqlite_schema LIMIT 1");
        sql().exec("PRAGMA cache_size = 64");  // pages are read once, and new memory for each costs more than that
        leave_at_ = Clock::now() + std::clamp<Clock::duration>(stay_to_arrival * (Clock::now() - began),
                                                               shortest_snapshot, longest_snapshot());
        arrived_.notify_one();
    }

    /// A slow arrival may only mean a busy machine, so it buys a long stay only if the log is large.
    Clock::duration longest_snapshot() const {
        constexpr std::uintmax_t bytes_a_millisecond = 100'000;
        std::error_code absent;
        const std::uintmax_t size = std::filesystem::file_size(wal_of(file()), absent);
        return shortest_snapshot + std::chrono::milliseconds(absent ? 0 : size / bytes_a_millisecond);
    }

    void leave() {
        detach();
        snapshot_.reset();
    }

    void close_idle_snapshots(const std::stop_token& stop) {
        std::unique_lock lock(mutex());
        while (arrived_.wait(lock, stop, [&] { return snapshot_.has_value(); }) && !stop.stop_requested()) {
            const Clock::time_point due = leave_at_;
            if (Clock::now() >= due) {
                leave();
            } else {
                arrived_.wait_until(lock, stop, due, [] { return false; });
            }
        }
    }

    std::filesystem::path given_;
    FileKind kind_ = FileKind::missing;
    std::unique_ptr<SQLite::Database> lock_holder_;
    std::optional<Snapshot> snapshot_;
    Clock::time_point leave_at_;
    std::condition_variable_any arrived_;
    std::jthread idle_closer_;
};

}  // namespace

std::shared_ptr<Connection> connect_to_read(const std::filesystem::path& file, const Watch& watch) {
    return std::make_shared<Reader>(file, database_path(file), watch);
}

}  // namespace blackjack
