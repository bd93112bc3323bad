#include <filesystem>
#include <functional>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Backup.h>
#include <fmt/format.h>
#include <blackjack/work.hpp>
#include "store/sqlite/open.hpp"
#include <blackjack/system.hpp>
#include <algorithm>
#include <condition_variable>
#include <thread>
#include "blackjack/error.hpp"
#include "store/sqlite/connection.hpp"
#include "store/sqlite/snapshot.hpp"

namespace blackjack {
namespace {

/// Copies a database that is inside a transaction over all that `file` holds, for as long as `is_wanted` says so. It
/// does not sync. Throws Error if the copy cannot be written, and Interrupted.
void copy_pages(SQLite::Database& source, const std::filesystem::path& file, const std::function<bool()>& is_wanted);

}  // namespace

void copy_pages(SQLite::Database& source, const std::filesystem::path& file, const std::function<bool()>& is_wanted) {
    constexpr int pages_at_once = 1000;
    std::filesystem::resize_file(file, 0);
    const auto copy = open_sqlite(file, SQLITE_OPEN_READWRITE);
    copy->exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    try {
        for (SQLite::Backup backup(*copy, source); is_wanted() && backup.executeStep(pages_at_once) != SQLITE_DONE;) {
            if (interrupted()) throw Interrupted("stopped while copying");
            const int pages = backup.getTotalPageCount();
            report_progress("copying", pages - backup.getRemainingPageCount(), pages);
        }
    } catch (const SQLite::Exception& failure) {
        if (failure.getErrorCode() != SQLITE_FULL && failure.getErrorCode() != SQLITE_IOERR_WRITE) throw;
        throw Error(fmt::format("cannot write the copy ({}): check its disk and the free space there", failure.what()));
    }
}

// A reader is a series of short visits. Between them it holds nothing, so the last writer to leave can always tidy up,
// however long the reader's own program stalls or idles.

namespace {

using Clock = Wait::Clock;

constexpr std::chrono::milliseconds shortest_visit(25);
constexpr int visit_to_arrival = 20;  // a large log without an index is slow to open, so that is not done often

/// What a reader meets while a writer is arriving, leaving or rebuilding the index.
bool passes_by_itself(const SQLite::Exception& failure, Clock::duration waited) {
    const int code = failure.getErrorCode() % 256;
    if (code == SQLITE_CANTOPEN) return waited < std::chrono::milliseconds(500);  // a new side file has no mode yet
    return code == SQLITE_BUSY || code == SQLITE_PROTOCOL ||
           (code == SQLITE_READONLY && failure.getExtendedErrorCode() != SQLITE_READONLY_ROLLBACK);
}

class Reader final : public Connection {
public:
    Reader(const std::filesystem::path& given, const std::filesystem::path& whole_path)
        : Connection(display_name(given), whole_path), given_(given) {
        try {
            guarded([&] {
                if (kind_ == FileKind::unmarked && !has_our_tables(sql())) refuse(kind_, given_);
                format();
            });
        } catch (...) {
            leave();
            throw;
        }
        usher_ = std::jthread([this](const std::stop_token& stop) { end_idle_visits(stop); });
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    ~Reader() override {
        usher_ = {};
        leave();
    }

    void write(const std::function<void()>& /*work*/) override {
        throw Error("cannot write " + name() + ": it was opened to read");
    }

    std::shared_ptr<Connection> open_again() override {
        const std::scoped_lock lock(mutex());
        require_same_file();
        auto another = std::make_shared<Reader>(given_, file());
        require_same_file();
        return another;
    }

    void copy_to(const std::filesystem::path& empty_file) override {
        // A writer that disturbs the first try cannot take its log away while this lasts, so the next try reads through
        // that log, where nothing can disturb it.
        std::unique_ptr<SQLite::Database> second_doorway;
        std::optional<Visit> stay;
        guarded([&] {
            if (!stay) {
                second_doorway = open_sqlite(file(), SQLITE_OPEN_READONLY);
                stay.emplace(*second_doorway, file());
            }
            visit_->keep_to_one_moment(sql());
            leave_at_ = Clock::now();
            copy_pages(sql(), empty_file, [&] { return visit_->is_undisturbed(); });
        });
    }

private:
    void require_same_file() {
        if (has_moved(*doorway_)) throw Error(name() + " was renamed or deleted while it was being read");
    }

    void run(const std::function<void()>& work) override {
        if (interrupted()) throw Interrupted("stopped while reading " + name());
        if (!doorway_) open_doorway();
        // It never waits inside a visit: whoever it would wait for may be waiting for that visit to end.
        while (!attempt(work)) {
            leave();
            wait().pause_or_throw();
        }
    }

    void open_doorway() {
        kind_ = identify(file());
        if (kind_ != FileKind::ours && kind_ != FileKind::unmarked) refuse(kind_, given_);
        doorway_ = open_sqlite(file(), SQLITE_OPEN_READONLY);
    }

    /// Says whether the work was done on a true picture of the file. Its failures count only then, too.
    bool attempt(const std::function<void()>& work) {
        try {
            if (visit_ && (Clock::now() >= leave_at_ || !is_attached())) leave();
            if (!visit_) arrive();
            work();
            return visit_->is_undisturbed();
        } catch (const SQLite::Exception& failure) {
            if (passes_by_itself(failure, wait().so_far()) || (visit_ && !visit_->is_undisturbed())) return false;
            leave();
            throw;
        } catch (const Error&) {
            if (visit_ && !visit_->is_undisturbed()) return false;
            throw;
        }
    }

    void arrive() {
        require_same_file();
        const Clock::time_point began = Clock::now();
        attach(visit_.emplace(*doorway_, file()).connect());
        sql().exec("SELECT 1 FROM sqlite_schema LIMIT 1");
        sql().exec("PRAGMA cache_size = 64");  // pages are read once, and new memory for each costs more than that
        leave_at_ = Clock::now() + std::clamp<Clock::duration>(visit_to_arrival * (Clock::now() - began),
                                                               shortest_visit, longest_visit());
        arrived_.notify_one();
    }

    /// A slow arrival may only mean a busy machine, so it buys a long stay only if the log is large.
    Clock::duration longest_visit() const {
        constexpr std::uintmax_t bytes_a_millisecond = 100'000;
        std::error_code absent;
        const std::uintmax_t size = std::filesystem::file_size(wal_of(file()), absent);
        return shortest_visit + std::chrono::milliseconds(absent ? 0 : size / bytes_a_millisecond);
    }

    void leave() {
        detach();
        visit_.reset();
    }

    void end_idle_visits(const std::stop_token& stop) {
        std::unique_lock lock(mutex());
        while (arrived_.wait(lock, stop, [&] { return visit_.has_value(); }) && !stop.stop_requested()) {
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
    std::unique_ptr<SQLite::Database> doorway_;
    std::optional<Visit> visit_;
    Clock::time_point leave_at_;
    std::condition_variable_any arrived_;
    std::jthread usher_;
};

}  // namespace

std::shared_ptr<Connection> connect_to_read(const std::filesystem::path& file) {
    return std::make_shared<Reader>(file, database_path(file));
}

}  // namespace blackjack
