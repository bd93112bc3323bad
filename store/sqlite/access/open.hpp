// Ways to open a SQLite file that may be read-only, shared, or someone else's.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include <SQLiteCpp/Database.h>

namespace blackjack {

/// Opens with defences against hostile files, and with patience for other programs' locks.
/// `options` is the query part of a SQLite URI.
std::unique_ptr<SQLite::Database> open_sqlite(const std::filesystem::path& file, int flags,
                                              std::string_view options = "");

/// Opens so that nothing is left beside the file, even in a read-only folder.
std::unique_ptr<SQLite::Database> open_for_reading(const std::filesystem::path& file);

/// Sleeps briefly, and says whether a wait that has had this many tries should go on.
bool wait_for_lock(int tries);

}  // namespace blackjack
