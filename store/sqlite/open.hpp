// The first steps with a SQLite file that may be read-only, shared, or someone else's.
#pragma once

#include <filesystem>
#include <memory>

#include <SQLiteCpp/Database.h>
#include <blackjack/rules.hpp>
#include <sqlite3.h>

namespace blackjack {

/// Opens with defences against hostile files. `options` is the query part of a SQLite URI.
std::unique_ptr<SQLite::Database> open_sqlite(const std::filesystem::path& file, int flags,
                                              std::string_view options = "");

/// For its locks and its header. A descriptor of our own would, once closed, drop this process's locks on the file.
sqlite3_file& file_of(SQLite::Database& database);

/// Whether the file has been renamed or deleted since it was opened.
bool has_moved(SQLite::Database& database);

/// SQLite keeps a database's latest commits in a log beside it, and an index to that log.
inline std::filesystem::path wal_of(const std::filesystem::path& database) { return database.string() + "-wal"; }
inline std::filesystem::path shm_of(const std::filesystem::path& database) { return database.string() + "-shm"; }

/// The whole path, with links followed, as SQLite will have it. Throws Error for one that no database can have.
std::filesystem::path database_path(const std::filesystem::path& file);

/// `unmarked` has no application's id, like one of ours that was rebuilt from a dump.
enum class FileKind : std::uint8_t { missing, empty, ours, unmarked, other_database, not_a_database };

/// By its header alone, without locking, changing or creating anything.
FileKind identify(const std::filesystem::path& file);

/// Whether the header says that commits go to a write-ahead log.
bool uses_wal(SQLite::Database& database);

/// Throws the Error that says why a file of this kind holds no games.
[[noreturn]] void refuse(FileKind kind, const std::filesystem::path& file);

// Makes the schema of schemas/database*.sql, and tells whether a file has it.

std::int64_t application_id();

/// Whether it has the tables of some format.
bool has_our_tables(SQLite::Database& database);

/// Throws Error for a newer format or an added column, and Damage unless the tables are plain tables of the right
/// shape.
Format format_of_tables(SQLite::Database& database);

/// Takes the tables to a later format; with no `from`, it makes them. Call it inside a transaction.
void raise_format(SQLite::Database& database, std::optional<Format> from, Format to);

/// The names of the triggers that are missing or altered.
std::vector<std::string> broken_triggers(SQLite::Database& database);

/// A writer's hold on its database and on the log beside it: where they are now, and who else writes them.
class HeldFiles {
public:
    /// All three files must be there. From now on this counts as one of their writers.
    explicit HeldFiles(std::filesystem::path database);
    HeldFiles(const HeldFiles&) = delete;
    HeldFiles& operator=(const HeldFiles&) = delete;
    ~HeldFiles();

    /// Whether some writer of ours holds the log of this name.
    static bool has_writer(const std::filesystem::path& database);

    /// Stops counting as a writer.
    void sign_out() const;
    bool has_other_writer() const;

    bool wal_is_in_place() const;
    bool shm_is_in_place() const;
    bool database_is_deleted() const;
    /// If the system can tell.
    std::optional<std::filesystem::path> database_now() const;
    /// Whether a program has begun another log or index for this database, under its old name or its new one.
    bool has_rival() const;

private:
    std::filesystem::path original_;
    int database_;
    int wal_;
    int shm_;
};

}  // namespace blackjack
