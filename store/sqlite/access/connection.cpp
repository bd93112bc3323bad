#include "store/sqlite/access/connection.hpp"

#include <utility>

#include <fmt/format.h>
#include <sqlite3.h>

#include "blackjack/error.hpp"
#include "engine/text/text.hpp"
#include "store/sqlite/access/open.hpp"
#include "store/sqlite/access/schema.hpp"
#include "store/system/errors.hpp"
#include "store/system/files.hpp"

namespace blackjack {
namespace {

constexpr int pages_between_checkpoints = 2000;

void require_usable(FileKind kind, const std::filesystem::path& file, bool writing) {
    if (kind == FileKind::ours || (kind == FileKind::empty && writing)) return;
    const std::string name = display_name(file);
    if (kind == FileKind::empty) throw KnownError(Cause::no_games, name + " is empty");
    if (file.extension() == ".jsonl") throw KnownError(Cause::log_as_database, name + " is not a database");
    throw Error(name + " is not a blackjack database: name another file");
}

/// Creates the tables unless another program just has.
void create_tables(SQLite::Database& database) {
    database.exec("BEGIN IMMEDIATE");
    if (database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0)
        raise_format(database, std::nullopt, Format::one);
    database.exec("COMMIT");
}

/// Two programs that switch a new file to WAL at once can get "locked" without SQLite waiting at all.
void switch_to_wal(SQLite::Database& database) {
    for (int tries = 0; database.tryExec("PRAGMA journal_mode = WAL") != SQLITE_OK; ++tries) {
        if (database.getErrorCode() != SQLITE_BUSY || !wait_for_lock(tries))
            throw SQLite::Exception(database.getHandle());
    }
}

}  // namespace

Connection::Connection(const std::filesystem::path& file, std::optional<Durability> durability)
    : file_(file), name_(display_name(file)) {
    try {
        const bool exists = std::filesystem::exists(file);
        if (!exists && !durability) throw KnownError(Cause::no_games, name_ + " does not exist");
        const FileKind kind = exists ? guarded([&] { return identify(file); }) : FileKind::empty;
        require_usable(kind, file, durability.has_value());
        file_ = std::filesystem::absolute(file);
        guarded([&] {
            database_ =
                durability ? open_sqlite(file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) : open_for_reading(file);
        });
    } catch (const std::filesystem::filesystem_error& failure) {
        throw Error(fmt::format("cannot open {}: {}", name_, lower_case(failure.code().message())));
    }
    guarded([&] {
        database_->exec(durability ? "PRAGMA cell_size_check = ON"
                                   : "PRAGMA cell_size_check = ON; PRAGMA query_only = ON");
        // The schema goes in before the switch to WAL, so that the file's own header always says whose it is.
        if (durability && database_->execAndGet("PRAGMA page_count").getInt64() == 0) create_tables(*database_);
        prepare_to_use();
        if (durability) prepare_to_write(*durability);
    });
}

Connection::Connection(std::string shown_name) : name_(std::move(shown_name)) {
    guarded([&] {
        database_ = std::make_unique<SQLite::Database>("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX);
        sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
        create_tables(*database_);
        prepare_to_use();
    });
}

void Connection::prepare_to_use() {
    format();
    sqlite3_create_function(database_->getHandle(), "visit", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, this, visit_row,
                            nullptr, nullptr);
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
    schema_version_ = version->getColumn(0).getInt64();
    return format_;
}

Connection::~Connection() {
    if (wal_pages_ > 0) checkpoint();
}

void Connection::prepare_to_write(Durability durability) {
    switch_to_wal(*database_);
    database_->exec(durability == Durability::full ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    // Taking the hook turns SQLite's own checkpoints off: see `checkpoint`.
    const auto note_size = [](void* pages, sqlite3*, const char*, int count) {
        *static_cast<int*>(pages) = count;
        return SQLITE_OK;
    };
    sqlite3_wal_hook(database_->getHandle(), note_size, &wal_pages_);
}

void Connection::for_each_row(const Query& rows, const std::function<void(Columns)>& visit) {
    visitor_ = &visit;
    while (rows->executeStep()) {
        if (visitor_failure_) std::rethrow_exception(std::exchange(visitor_failure_, nullptr));
    }
}

void Connection::visit_row(sqlite3_context* context, int count, sqlite3_value** columns) noexcept {
    auto& connection = *static_cast<Connection*>(sqlite3_user_data(context));
    try {
        (*connection.visitor_)({columns, static_cast<std::size_t>(count)});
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
            throw;
        }
    });
    if (wal_pages_ >= pages_between_checkpoints) checkpoint();
}

// SQLite before 3.51.3 can corrupt a file when a checkpoint overlaps another connection's write. So this connection
// holds the write lock while a second one does the checkpoint. If that fails, the commits are still safe in the log.
void Connection::checkpoint() noexcept {
    if (database_->tryExec("BEGIN IMMEDIATE") != SQLITE_OK) return;
    try {
        open_sqlite(file_, SQLITE_OPEN_READWRITE)->exec("PRAGMA wal_checkpoint(PASSIVE)");
        wal_pages_ = 0;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next commit or the last exit tries again
    }
    database_->tryExec("ROLLBACK");
}

void Connection::explain(const SQLite::Exception& failure) const {
    const std::string cause = printable(failure.what());
    switch (failure.getErrorCode() % 256) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_TOOBIG: throw Damage(fmt::format("{} is damaged ({}); restore it from a copy", name_, cause));
    case SQLITE_FULL:
        throw Error(fmt::format("cannot write {}: the disk is full; free some space and try again", name_));
    case SQLITE_BUSY:
        throw Error(fmt::format("another program has held {} for a minute: end it, or let it finish", name_));
    case SQLITE_READONLY:
        throw Error(fmt::format("cannot write {}: it or its folder is read-only; use a copy elsewhere", name_));
    case SQLITE_CANTOPEN:
        throw Error(fmt::format("cannot open {}: check that its folder exists and that you may use it", name_));
    case SQLITE_IOERR:
        throw Error(fmt::format("cannot read or write {} ({}): check the disk and its free space", name_, cause));
    default: throw Error(fmt::format("cannot use {}: {}", name_, cause));
    }
}

}  // namespace blackjack
