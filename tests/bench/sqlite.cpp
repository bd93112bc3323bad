// The store beside bare SQLite moving the same rows: the same schema, journal, batches and 64-row inserts.
#include <algorithm>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <unordered_set>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

constexpr std::size_t rows_at_once = 64;
constexpr std::size_t batches = 120;  // about the size of `play`'s own

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

Statement prepare(SQLite::Database& database, const std::string& sql) {
    sqlite3_stmt* statement = nullptr;
    database.check(sqlite3_prepare_v2(database.getHandle(), sql.c_str(), -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
}

struct Cell {
    int type;
    std::int64_t number;
    std::string_view bytes;
};

/// Reads every column of every row, and gives the number of columns.
template <typename Visit>
std::size_t scan(SQLite::Database& database, const std::string& table, Visit visit) {
    const Statement rows = prepare(database, "SELECT * FROM " + table);
    const int columns = sqlite3_column_count(rows.get());
    while (sqlite3_step(rows.get()) == SQLITE_ROW) {
        for (int column = 0; column < columns; ++column) {
            Cell cell{sqlite3_column_type(rows.get(), column), 0, {}};
            if (cell.type == SQLITE_INTEGER) {
                cell.number = sqlite3_column_int64(rows.get(), column);
            } else if (cell.type != SQLITE_NULL) {
                const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(rows.get(), column));
                cell.bytes = {bytes, static_cast<std::size_t>(sqlite3_column_bytes(rows.get(), column))};
            }
            visit(cell);
        }
    }
    return static_cast<std::size_t>(columns);
}

class TableInMemory {
public:
    TableInMemory(SQLite::Database& source, std::string table) : name_(std::move(table)) {
        columns_ = scan(source, name_, [&](Cell cell) {
            if (!cell.bytes.empty()) cell.bytes = *texts_.emplace(cell.bytes).first;
            cells_.push_back(cell);
        });
    }

    Statement prepare_insert(SQLite::Database& database) const {
        std::string row = "(?";
        for (std::size_t column = 1; column < columns_; ++column) row += ",?";
        std::string sql = fmt::format("INSERT OR FAIL INTO {} VALUES {})", name_, row);
        for (std::size_t more = 1; more < rows_at_once; ++more) sql += "," + row + ")";
        return prepare(database, sql);
    }

    void insert_batch(sqlite3_stmt* insert, std::size_t batch) const {
        const std::size_t width = columns_ * rows_at_once;
        const std::size_t groups = cells_.size() / width;
        for (std::size_t group = groups * batch / batches; group < groups * (batch + 1) / batches; ++group) {
            sqlite3_clear_bindings(insert);
            for (int index = 1; const Cell& cell : std::span(cells_).subspan(group * width, width)) {
                const auto size = static_cast<int>(cell.bytes.size());
                if (cell.type == SQLITE_INTEGER) sqlite3_bind_int64(insert, index, cell.number);
                if (cell.type == SQLITE_TEXT) sqlite3_bind_text(insert, index, cell.bytes.data(), size, nullptr);
                if (cell.type == SQLITE_BLOB) sqlite3_bind_blob(insert, index, cell.bytes.data(), size, nullptr);
                ++index;
            }
            if (sqlite3_step(insert) != SQLITE_DONE) throw std::runtime_error("a bare insert failed");
            sqlite3_reset(insert);
        }
    }

private:
    std::string name_;
    std::size_t columns_ = 0;
    std::vector<Cell> cells_;
    std::unordered_set<std::string> texts_;
};

void insert_bare(const Sandbox& sandbox, const TableInMemory& events, const TableInMemory& seals) {
    SQLite::Database database((sandbox / "bare.db").string(),
                              SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX);
    sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    database.exec(read_file(project_root / "schemas/database.sql") +
                  "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    const Statement insert_events = events.prepare_insert(database);
    const Statement insert_seals = seals.prepare_insert(database);
    for (std::size_t batch = 0; batch < batches; ++batch) {
        database.exec("BEGIN IMMEDIATE");
        events.insert_batch(insert_events.get(), batch);
        seals.insert_batch(insert_seals.get(), batch);
        database.exec("COMMIT");
    }
}

}  // namespace

void bench_against_sqlite(const Sandbox& sandbox) {
    const std::string play = "blackjack play --seed 1 --strategy basic --rounds 200000 --db ";
    measure(sandbox, play + "rows.db");
    SQLite::Database rows((sandbox / "rows.db").string(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX);
    const TableInMemory events(rows, "events");
    const TableInMemory seals(rows, "seals");
    const double millions = rows.execAndGet("SELECT count(*) FROM events").getDouble() / 1e6;

    double bare_insert = 0;
    double record = 0;
    double bare_scan = 0;
    double verify = 0;
    for (int run = 0; run < 5; ++run) {
        sandbox.output("rm -f bare.db ours.db");
        bare_insert = std::max(bare_insert, millions / seconds_taken([&] { insert_bare(sandbox, events, seals); }));
        record = std::max(record, millions / measure(sandbox, play + "ours.db").seconds);
        bare_scan = std::max(bare_scan, millions / seconds_taken([&] {
                                            for (const char* table : {"events", "seals"})
                                                scan(rows, table, [](const Cell&) {});
                                        }));
        verify = std::max(verify, millions / measure(sandbox, "blackjack verify --db rows.db").seconds);
    }
    report("record a strategy's game",
           fmt::format("{:.2f} million events a second, {:.0f}% of bare inserts", record, 100 * record / bare_insert),
           "70%");
    report("`verify`",
           fmt::format("{:.2f} million events a second, {:.0f}% of a bare scan", verify, 100 * verify / bare_scan),
           "55%");
}

}  // namespace blackjack::test
