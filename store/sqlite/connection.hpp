// What every connection to a database does: queries, waiting for others, and turning SQLite's errors into ours.
#pragma once

#include <atomic>
#include <map>

#include <SQLiteCpp/SQLiteCpp.h>
#include <blackjack/database.hpp>

namespace blackjack {

// Waiting for another program to let go of a file.

/// Short and even. SQLite's own pauses grow to 100 ms, and would keep missing the gaps between a strategy's batches.
inline constexpr std::chrono::microseconds pause_between_tries(500);

/// One deadline, of a minute, for all the tries of one piece of work. It starts again whenever the file's log has
/// grown: whoever holds the file is then at work on one long transaction, such as an import, and is worth waiting for.
class Wait {
public:
    using Clock = std::chrono::steady_clock;

    Wait(std::string file_name, std::filesystem::path log, Watch watch,
         Clock::duration patience = std::chrono::minutes(1))
        : file_name_(std::move(file_name)), log_(std::move(log)), watch_(std::move(watch)), patience_(patience) {}

    /// Sleeps briefly, and says whether to try again: not past the deadline, nor after a stop.
    bool pause(Clock::duration length = pause_between_tries);
    /// `pause` that gives up by throwing.
    void pause_or_throw();
    /// Throws Stopped or Error.
    [[noreturn]] void give_up() const;

    /// For the next piece of work.
    void start_afresh() {
        began_.reset();
        announced_ = false;
    }
    /// For tidying up, which a stop calls for: only a further one ends that wait.
    void outlast_stop() {
        if (watch_.stop.stop_requested()) watch_.stop = watch_.stop_tidying;
    }
    const Watch& watch() const { return watch_; }
    Clock::duration so_far() const { return began_ ? Clock::now() - *began_ : Clock::duration(); }

private:
    std::string file_name_;
    std::filesystem::path log_;
    Watch watch_;
    Clock::duration patience_;
    std::optional<Clock::time_point> began_;
    Clock::time_point deadline_;
    std::uintmax_t largest_log_ = 0;
    bool announced_ = false;
};

/// Tries again and again, but only for as long as `patience`. Says whether a try succeeded.
template <typename Try>
bool keep_trying(Wait::Clock::duration patience, Try attempt) {
    const auto deadline = Wait::Clock::now() + patience;
    while (!attempt()) {
        if (Wait::Clock::now() >= deadline) return false;
        std::this_thread::sleep_for(pause_between_tries);
    }
    return true;
}

/// A prepared statement that is reset when it goes out of scope, so that no read transaction lingers.
using Query = std::unique_ptr<SQLite::Statement, void (*)(SQLite::Statement*)>;
using Columns = std::span<sqlite3_value* const>;

class Connection {
public:
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    const std::string& name() const { return name_; }
    const Watch& watch() const { return wait_.watch(); }

    /// Runs `work`, and throws any failure of SQLite's as Error or Damage. If a writer got in its way it is run again,
    /// so it must leave nothing behind but its result.
    template <typename Work>
    auto guarded(Work work) {
        if constexpr (std::is_void_v<decltype(work())>) {
            run_guarded(std::ref(work));
        } else {
            std::optional<decltype(work())> result;
            run_guarded([&] { result.emplace(work()); });
            return std::move(*result);
        }
    }

    /// Runs `work` as one transaction, holding the write lock from the start.
    virtual void write(const std::function<void()>& work);
    /// Waits until the lock has been free for long enough, since the last write, for another program to take it.
    void let_others_write() const;
    /// Throws Error, saying where things stand, if what has been written is no longer in the file of this name.
    virtual void require_in_place() {}
    /// A writer's last call. Unless another writer is still there, it waits until the file alone holds all that is in
    /// the log beside it, and throws Error if that cannot be done. Closing does the same, but cannot say if it fails.
    virtual void finish_writing() {}
    /// Null unless this one only reads.
    virtual std::shared_ptr<Connection> open_again() { return nullptr; }
    /// Copies every page, as they all were at one moment, into an empty file. Only one that reads can.
    virtual void copy_to(const std::filesystem::path& /*empty_file*/) { throw Error("a writer makes no copy"); }

    // The rest is for use inside `guarded` or `write`.

    SQLite::Database& sql() { return *database_; }
    /// The format of the tables as they are now: another program may raise it at any time.
    Format format();

    /// Prepares `text` once and binds the arguments.
    template <typename... Numbers>
    Query query(const std::string& text, Numbers... numbers) {
        Query statement(&statements_.try_emplace(text, *database_, text).first->second,
                        [](SQLite::Statement* used) { used->tryReset(); });
        [[maybe_unused]] int index = 0;
        (statement->bind(++index, std::int64_t{numbers}), ...);
        return statement;
    }

    /// Runs a query of the form `SELECT visit(columns) ...`, and calls `visit` with each row's columns. Handing a whole
    /// row to a SQL function is twice as quick as asking for it a column at a time.
    void for_each_row(const Query& rows, const std::function<void(Columns)>& visit);

protected:
    Connection(std::string name, std::filesystem::path file, const Watch& watch);

    /// The inside of `guarded`.
    virtual void run(const std::function<void()>& work) { work(); }

    void attach(std::unique_ptr<SQLite::Database> database);
    void detach();
    bool is_attached() const { return database_ != nullptr; }
    /// Makes a new database's tables, unless another program just has.
    void create_tables(Format format);

    const std::filesystem::path& file() const { return file_; }
    std::recursive_mutex& mutex() { return mutex_; }
    Wait& wait() { return wait_; }
    /// While this is off, as it is at first, a lock that another program holds is an error at once.
    void set_waiting(bool waits);

private:
    void run_guarded(const std::function<void()>& work);
    [[noreturn]] void explain(const SQLite::Exception& failure) const;
    static void visit_row(sqlite3_context* context, int count, sqlite3_value** values) noexcept;

    Wait wait_;
    std::string name_;
    std::filesystem::path file_;
    std::recursive_mutex mutex_;
    bool is_running_ = false;
    std::atomic<Wait::Clock::time_point> last_written_;
    std::unique_ptr<SQLite::Database> database_;
    std::map<std::string, SQLite::Statement> statements_;
    Format format_ = Format::one;
    std::optional<std::int64_t> schema_version_;  ///< When `format_` was read.
    bool text_is_utf8_ = true;
    const std::function<void(Columns)>* visitor_ = nullptr;
    std::exception_ptr visitor_failure_;
};

/// It never changes the file or its log, creates nothing beside them, and holds no lock for more than a moment.
std::shared_ptr<Connection> connect_to_read(const std::filesystem::path& file, const Watch& watch);

/// Creates the file if there is none.
std::shared_ptr<Connection> connect_to_write(const std::filesystem::path& file, Durability durability,
                                             const Watch& watch);

/// A new database that is in no folder, so that nothing of it outlives the program. Threads may share it.
std::shared_ptr<Connection> connect_to_scratch();

}  // namespace blackjack
