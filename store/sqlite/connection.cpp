#include "store/sqlite/connection.hpp"

#include <thread>

#include <blackjack/system.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include "store/sqlite/open.hpp"

namespace blackjack {

bool Wait::pause(Clock::duration length) {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(log_, absent);
    if (!began_ || (!absent && size > largest_log_)) {
        largest_log_ = absent ? 0 : size;
        deadline_ = Clock::now() + patience_;
    }
    if (!began_) began_ = Clock::now();
    if (Clock::now() >= deadline_ || watch_.stop.stop_requested()) return false;
    if (so_far() >= std::chrono::seconds(1) && !std::exchange(announced_, true)) {
        if (watch_.on_wait)
            watch_.on_wait("waiting up to a minute for another program to let go of " + file_name_ +
                           ", or longer if it is still writing");
    }
    std::this_thread::sleep_for(length);
    return !watch_.stop.stop_requested();
}

void Wait::pause_or_throw() {
    if (!pause()) give_up();
}

void Wait::give_up() const {
    if (watch_.stop.stop_requested())
        throw Stopped(fmt::format("stopped while waiting for {}, so nothing more was recorded", file_name_));
    throw Error(fmt::format("another program has held {} for a minute: end it, or let it finish", file_name_));
}

namespace {

class ScratchConnection final : public Connection {
public:
    ScratchConnection() : Connection("a scratch file in the temporary folder (TMPDIR)", {}, {}) {
        guarded([&] {
            attach(std::make_unique<SQLite::Database>("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX));
            sqlite3_db_config(sql().getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
            create_tables(newest_format);  // a damaged log may hold any format's fields, whatever its start says
        });
    }
};

/// SQLite calls a file corrupt if it cannot parse one table, index or view of it, whoever made that.
bool is_about_somebody_elses_object(std::string_view message) {
    constexpr std::string_view start = "malformed database schema (";
    if (!message.starts_with(start)) return false;
    message.remove_prefix(start.size());
    return !message.starts_with("?") && !message.starts_with("events)") && !message.starts_with("seals)") &&
           !message.starts_with("events_no_") && !message.starts_with("seals_no_");
}

/// Empty if there is none.
std::string side_file_denied(const std::filesystem::path& database, int wanted) {
    for (const std::filesystem::path& side : {wal_of(database), shm_of(database)}) {
        if (access(side.c_str(), wanted) != 0 && errno == EACCES) return display_name(side);
    }
    return "";
}

}  // namespace

std::shared_ptr<Connection> connect_to_scratch() { return std::make_shared<ScratchConnection>(); }

Connection::Connection(std::string name, std::filesystem::path file, const Watch& watch)
    : wait_(name, wal_of(file), watch), name_(std::move(name)), file_(std::move(file)) {}

void Connection::attach(std::unique_ptr<SQLite::Database> database) {
    database_ = std::move(database);
    sqlite3_create_function(database_->getHandle(), "visit", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, this, visit_row,
                            nullptr, nullptr);
    database_->exec("PRAGMA cell_size_check = ON");
}

void Connection::detach() {
    statements_.clear();
    database_.reset();
}

void Connection::set_waiting(bool waits) {
    const auto pause = [](void* wait, int /*tries*/) { return static_cast<Wait*>(wait)->pause() ? 1 : 0; };
    sqlite3_busy_handler(database_->getHandle(), waits ? +pause : nullptr, &wait_);
}

void Connection::create_tables(Format format) {
    Connection::write([&] {
        if (sql().execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0)
            raise_format(sql(), std::nullopt, format);
    });
}

Format Connection::format() {
    const Query version = query("PRAGMA schema_version");
    version->executeStep();
    if (schema_version_ == version->getColumn(0).getInt64()) return format_;
    try {
        format_ = format_of_tables(*database_);
    } catch (const Damage& damage) {
        throw Damage(fmt::format("{}: {}", name_, damage.what()));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", name_, error.what()));
    }
    text_is_utf8_ = database_->execAndGet("PRAGMA encoding").getString() == "UTF-8";
    schema_version_ = version->getColumn(0).getInt64();
    return format_;
}

void Connection::for_each_row(const Query& rows, const std::function<void(Columns)>& visit) {
    visitor_ = &visit;
    while (rows->executeStep()) {
        if (visitor_failure_) std::rethrow_exception(std::exchange(visitor_failure_, nullptr));
    }
}

void Connection::visit_row(sqlite3_context* context, int count, sqlite3_value** values) noexcept {
    auto& connection = *static_cast<Connection*>(sqlite3_user_data(context));
    const Columns columns(values, static_cast<std::size_t>(count));
    for (sqlite3_value* const column : connection.text_is_utf8_ ? Columns() : columns) {
        if (sqlite3_value_type(column) == SQLITE_TEXT) sqlite3_value_text(column);  // turns it into UTF-8 in place
    }
    try {
        (*connection.visitor_)(columns);
    } catch (...) {
        connection.visitor_failure_ = std::current_exception();  // it must not unwind through SQLite
    }
}

void Connection::write(const std::function<void()>& work) {
    guarded([&] {
        query("BEGIN IMMEDIATE")->exec();
        try {
            work();
            query("COMMIT")->exec();
        } catch (...) {
            database_->tryExec("ROLLBACK");
            schema_version_.reset();  // a migration may have been undone, and its number will be used again
            throw;
        }
    });
    last_written_ = Wait::Clock::now();
}

void Connection::let_others_write() const {
    std::this_thread::sleep_until(last_written_.load() + 3 * pause_between_tries);
}

void Connection::run_guarded(const std::function<void()>& work) {
    const std::scoped_lock lock(mutex_);
    const bool is_outermost = !std::exchange(is_running_, true);
    const std::unique_ptr<bool, void (*)(bool*)> ending(is_outermost ? &is_running_ : nullptr,
                                                        [](bool* running) { *running = false; });
    try {
        if (is_outermost) {
            wait_.start_afresh();
            run(work);
        } else {
            work();
        }
    } catch (const SQLite::Exception& failure) {
        explain(failure);
    }
}

void Connection::explain(const SQLite::Exception& failure) const {
    const std::string cause = printable(failure.what());
    if (is_about_somebody_elses_object(cause))
        throw Error(fmt::format("cannot use {}: this SQLite cannot read something that was added to it ({}); drop that",
                                name_, cause));
    if (failure.getExtendedErrorCode() == SQLITE_READONLY_ROLLBACK) {
        throw Error(
            fmt::format("a program was cut off while it wrote {}, and only one that writes can undo that from "
                        "the -journal file: record a game in it, or in a copy of both files",
                        name_));
    }

    switch (failure.getErrorCode() % 256) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_TOOBIG: throw Damage(fmt::format("{} is damaged ({}); restore it from a copy", name_, cause));
    case SQLITE_FULL:
        throw Error(fmt::format("cannot write {}: the disk is full; free some space and try again", name_));
    case SQLITE_BUSY: wait_.give_up();
    case SQLITE_READONLY:
        if (const std::string side = side_file_denied(file_, W_OK); !side.empty())
            throw Error(fmt::format("cannot write {}, because {} is not yours to write: have its owner hand it over",
                                    name_, side));
        throw Error(fmt::format("cannot write {}: it or its folder is read-only; use a copy elsewhere", name_));
    case SQLITE_CANTOPEN:
        if (access(file_.c_str(), F_OK) == 0 && access(file_.c_str(), R_OK) != 0)
            throw Error(fmt::format("you may not read {}: its owner can let you, by your group or with chmod", name_));
        if (const std::string side = side_file_denied(file_, R_OK); !side.empty())
            throw Error(fmt::format("cannot open {}, because you may not read {}, which is a part of it", name_, side));
        throw Error(fmt::format("cannot open {}: check that its folder exists and that you may use it", name_));
    case SQLITE_IOERR:
        throw Error(fmt::format("cannot read or write {} ({}): check the disk and its free space", name_, cause));
    default: throw Error(fmt::format("cannot use {}: {}", name_, cause));
    }
}

}  // namespace blackjack
