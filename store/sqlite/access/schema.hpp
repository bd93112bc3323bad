// Makes the schema of schemas/database*.sql, and tells whether a file has it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <SQLiteCpp/Database.h>

#include "engine/rules/format.hpp"

namespace blackjack {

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

}  // namespace blackjack
