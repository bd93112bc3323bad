// Opening files, and naming them and their failures in messages.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "blackjack/error.hpp"

namespace blackjack {

inline constexpr const char* default_database = "blackjack.db";

/// How every SQLite database begins.
inline constexpr std::string_view sqlite_header = "SQLite format 3";

/// The most that is read as one line of a file, or as one value in a database.
inline constexpr std::size_t longest_line = 1 << 20;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

inline int close_file(std::FILE* stream) { return std::fclose(stream); }

/// `errno` in words.
std::string system_reason();

/// A file's name as it is safe to show.
std::string display_name(const std::filesystem::path& file);

/// A file's size and time, which change when it is written to.
using FileStamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;
FileStamp stamp_of(const std::filesystem::path& file);

bool is_same_file(int descriptor, const std::filesystem::path& file);

/// Whether this is the name of a database's log, index or journal. Such a file must not even be opened: that would drop
/// the locks on it.
bool is_side_file(const std::filesystem::path& file);

/// For telling its kind. It is empty if the file cannot be read.
std::string start_of_file(const std::filesystem::path& file, std::size_t most);

/// Throws Error with the system's reason.
File open_file(const std::filesystem::path& file, const char* mode);

}  // namespace blackjack
