#include <SQLiteCpp/SQLiteCpp.h>
#include <blackjack/drill_history.hpp>
#include <fmt/format.h>

#include "schema_sql.hpp"
#include "store/system/files.hpp"

namespace blackjack {
namespace {

constexpr int application_id = 0x424A4452;
constexpr int version = 1;
constexpr int patience_in_milliseconds = 10'000;

[[noreturn]] void refuse(const std::filesystem::path& file, std::string_view cause) {
    throw Error(fmt::format("cannot keep a drill's answers in {}: {}", display_name(file), cause));
}

/// Opens the file for `work` alone, which is told whether it has its table yet.
template <typename Work>
void with_file(const std::filesystem::path& file, Work work) {
    try {
        // Whole, so that no name is taken for one of SQLite's own, such as ":memory:".
        SQLite::Database database(std::filesystem::absolute(file).string(),
                                  SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, patience_in_milliseconds);
        database.exec("BEGIN IMMEDIATE");
        const bool is_new = database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0;
        if (!is_new && database.execAndGet("PRAGMA user_version").getInt() != version)
            refuse(file, "it is from a later release");
        work(database, is_new);
        database.exec("COMMIT");
    } catch (const SQLite::Exception& failure) {
        refuse(file, failure.what());
    }
}

/// By its header, since even opening a database of games could change it.
bool is_history(const std::filesystem::path& file) {
    constexpr std::size_t place_of_id = 68;
    const std::string start = start_of_file(file, place_of_id + 4);
    return start.starts_with(sqlite_header) && start.ends_with("BJDR");
}

}  // namespace

DrillHistory::DrillHistory(const std::optional<std::filesystem::path>& file)
    : file_(file ? *file : state_folder("drills", "a drill's answers") / "history.db") {
    std::error_code unreachable;
    if (!std::filesystem::exists(file_, unreachable)) {
        if (!file_.has_filename() ||
            !std::filesystem::is_directory(std::filesystem::absolute(file_).parent_path(), unreachable))
            refuse(file_, "there is no such folder");
    } else if (!std::filesystem::is_regular_file(file_) || is_side_file(file_) ||
               !(std::filesystem::is_empty(file_) || is_history(file_))) {
        refuse(file_, "it is some other kind of file");
    }
}

std::vector<Attempt> DrillHistory::attempts() const {
    std::vector<Attempt> attempts;
    if (std::error_code unreachable; !std::filesystem::exists(file_, unreachable)) return attempts;
    with_file(file_, [&](SQLite::Database& database, bool is_new) {
        if (is_new) return;
        SQLite::Statement rows(database, "SELECT at, day, topic, fact, is_right FROM answers ORDER BY id");
        while (rows.executeStep()) {
            const Timestamp at(std::chrono::seconds(rows.getColumn(0).getInt64()));
            const Day day(std::chrono::days(rows.getColumn(1).getInt()));
            const auto topic = from_name<Topic>(rows.getColumn(2).getString());
            if (!topic) refuse(file_, "an answer there has no known topic");
            attempts.push_back({at, day, *topic, rows.getColumn(3).getString(), rows.getColumn(4).getInt() != 0});
        }
    });
    return attempts;
}

void DrillHistory::add(const Attempt& attempt) const {
    with_file(file_, [&](SQLite::Database& database, bool is_new) {
        if (is_new)
            database.exec(fmt::format("{}PRAGMA application_id = {}; PRAGMA user_version = {}", drills_sql,
                                      application_id, version));
        SQLite::Statement row(database, "INSERT INTO answers (at, day, topic, fact, is_right) VALUES (?, ?, ?, ?, ?)");
        row.bind(1, std::int64_t{attempt.at.time_since_epoch().count()});
        row.bind(2, std::int64_t{attempt.day.time_since_epoch().count()});
        row.bind(3, std::string(name(attempt.topic)));
        row.bind(4, attempt.fact);
        row.bind(5, attempt.is_right ? 1 : 0);
        row.exec();
    });
}

}  // namespace blackjack
