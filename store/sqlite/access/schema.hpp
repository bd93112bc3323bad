// Makes the schema of schemas/database.sql, and tells whether a file has it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <SQLiteCpp/Database.h>

#include "engine/rules/format.hpp"

namespace blackjack {

enum class FileKind : std::uint8_t { empty, ours, other_database, not_a_database };

/// Looks at an existing file without locking, changing or creating anything.
FileKind identify(const std::filesystem::path& file);

/// Throws Error for a newer format, and Damage unless the tables are plain tables of the right shape.
Format format_of_tables(SQLite::Database& database);

/// Takes the tables to a later format; with no `from`, it makes them. Call it inside a transaction.
void raise_format(SQLite::Database& database, std::optional<Format> from, Format to);

/// The names of the triggers that are missing or altered.
std::vector<std::string> broken_triggers(SQLite::Database& database);

}  // namespace blackjack
