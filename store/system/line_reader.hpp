// The one place that reads text files, so that every kind forgives the same things: a byte-order mark, UTF-16, and
// lines that end in CRLF or CR.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "blackjack/error.hpp"

namespace blackjack {

inline constexpr std::size_t longest_line = 1 << 20;
/// How far down a file its header, or a log's first event, may stand.
inline constexpr std::int64_t most_title_lines = 100;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// `errno` in words.
std::string system_reason();

/// A file's name as it is safe to show.
std::string display_name(const std::filesystem::path& file);

/// Throws Error with the system's reason.
File open_file(const std::filesystem::path& file, const char* mode);

class LineReader {
public:
    /// "-" is standard input.
    explicit LineReader(const std::filesystem::path& file);

    /// As UTF-8, without its ending, and valid until the next call. Throws Error past `longest_line`.
    std::optional<std::string_view> next();
    /// Of the line last returned, from 1.
    std::int64_t number() const { return number_; }

    /// "FILE:LINE: cause"
    Error error(std::string_view cause, std::optional<std::int64_t> line = std::nullopt) const;
    /// "FILE: cause"
    Error file_error(std::string_view cause) const;

private:
    enum class Encoding : std::uint8_t { undecided, utf8, utf16_little, utf16_big };

    bool fill();
    void decode_utf16();

    std::string name_;
    File file_;
    Encoding encoding_ = Encoding::undecided;
    std::string undecoded_;
    std::string text_;
    std::size_t start_ = 0;
    std::int64_t number_ = 0;
    bool after_carriage_return_ = false;
};

}  // namespace blackjack
