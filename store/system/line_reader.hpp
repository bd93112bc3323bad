// The one place that reads text files, so that every kind forgives the same things: a byte-order mark, UTF-16, and
// lines that end in CRLF or CR.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <blackjack/system.hpp>

namespace blackjack {

/// How far down a file its header, or a log's first event, may stand.
inline constexpr std::int64_t most_title_lines = 100;

class LineReader {
public:
    /// "-" is standard input.
    explicit LineReader(const std::filesystem::path& file);
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;
    ~LineReader();

    /// As UTF-8, without its ending, and valid until the next call. Throws Error past `longest_line`.
    std::optional<std::string_view> next();
    /// `next` takes the fence around text that was copied from a bug report for an empty line, and refuses a private
    /// key. This does neither.
    std::optional<std::string_view> next_as_written();
    /// Of the line last returned, from 1.
    std::int64_t number() const { return number_; }

    /// It runs ahead of the lines that have been returned.
    std::size_t bytes_read() const;

    /// "FILE:LINE: cause"
    Error error(std::string_view cause, std::optional<std::int64_t> line = std::nullopt) const;
    /// "FILE: cause"
    Error file_error(std::string_view cause) const;

private:
    struct Decoder;

    bool fill();

    std::string name_;
    std::unique_ptr<Decoder> decoder_;
    std::size_t size_ = 0;  ///< Of the file, in bytes; 0 for a pipe.
    std::string text_;
    std::size_t start_ = 0;
    std::int64_t number_ = 0;
    bool after_carriage_return_ = false;
};

}  // namespace blackjack
