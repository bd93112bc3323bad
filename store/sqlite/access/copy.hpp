#pragma once

#include <filesystem>
#include <functional>

#include <SQLiteCpp/Database.h>

namespace blackjack {

/// Copies a database that is inside a transaction over all that `file` holds, for as long as `is_wanted` says so. It
/// does not sync. Throws Error if the copy cannot be written, and Interrupted.
void copy_pages(SQLite::Database& source, const std::filesystem::path& file, const std::function<bool()>& is_wanted);

}  // namespace blackjack
