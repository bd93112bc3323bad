// A copy of a database that can be relied on, made while others may be writing it.
#pragma once

#include <filesystem>

#include "blackjack/verify.hpp"
#include <blackjack/system.hpp>

namespace blackjack {

/// It replaces only an earlier copy of that database. Throws Error for any other file, and for one that is in use.
OutputFile backup_file(const std::filesystem::path& file, const std::filesystem::path& database);

/// Gives the copy's report. If that has a fault, nothing is written.
Report back_up(const std::filesystem::path& database, OutputFile& backup);

}  // namespace blackjack
