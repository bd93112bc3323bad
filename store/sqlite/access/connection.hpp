// One connection to a database file: opening it safely, waiting for others, and turning SQLite's errors into ours.
#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include <SQLiteCpp/SQLiteCpp.h>

#include "blackjack/database.hpp"
#include "engine/rules/format.hpp"

namespace blackjack {

/// A prepared statement that is reset when it goes out of scope, so that no read transaction lingers.
using Query = std::unique_ptr<SQLite::Statement, void (*)(SQLite::Statement*)>;

using Columns = std::span<sqlite3_value* const>;

class Connection {
public:
    /// For writing if a durability is given.
    Connection(const std::filesystem::path& file, std::optional<Durability> durability);
    /// A new database that is in no folder, so that nothing of it outlives the program. Threads may share it.
    explicit Connection(std::string shown_name);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    const std::string& name() const { return name_; }
    SQLite::Database& sql() { return *database_; }

    /// The format of the tables as they are now: another program may raise it at any time. Call it inside `guarded`.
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

    /// Runs `work`, and throws any failure of SQLite's as Error or Damage.
    template <typename Work>
    auto guarded(Work work) {
        const std::scoped_lock lock(mutex_);
        try {
            return work();
        } catch (const SQLite::Exception& failure) {
            explain(failure);
        }
    }

    /// Runs `work` as one transaction, holding the write lock from the start.
    void write(const std::function<void()>& work);

private:
    [[noreturn]] void explain(const SQLite::Exception& failure) const;
    static void visit_row(sqlite3_context* context, int count, sqlite3_value** columns) noexcept;
    void prepare_to_use();
    void prepare_to_write(Durability durability);
    void checkpoint() noexcept;

    std::filesystem::path file_;
    std::string name_;
    std::unique_ptr<SQLite::Database> database_;
    std::map<std::string, SQLite::Statement> statements_;
    std::recursive_mutex mutex_;
    Format format_ = Format::one;
    std::optional<std::int64_t> schema_version_;  ///< When `format_` was read.
    int wal_pages_ = 0;
    const std::function<void(Columns)>* visitor_ = nullptr;
    std::exception_ptr visitor_failure_;
};

}  // namespace blackjack
