// Makes the schema of schemas/database.sql, and tells whether a file has it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <SQLiteCpp/Database.h>

namespace blackjack {

enum class FileKind : std::uint8_t { empty, ours, other_database, not_a_database };

/// Looks at an existing file without locking, changing or creating anything.
FileKind identify(const std::filesystem::path& file);

/// Creates the tables unless another program just has.
void create_schema(SQLite::Database& database);

/// Throws Error for a newer format, and Damage unless the tables are plain tables of the right shape.
void require_tables(SQLite::Database& database);

/// The names of the triggers that are missing or altered.
std::vector<std::string> broken_triggers(SQLite::Database& database);

}  // namespace blackjack
