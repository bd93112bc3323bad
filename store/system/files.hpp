// Opening and reading files.
#pragma once

#include <csignal>

#include <blackjack/error.hpp>
#include <blackjack/system.hpp>

namespace blackjack {

/// How every SQLite database begins.
inline constexpr std::string_view sqlite_header = "SQLite format 3";

inline int close_file(std::FILE* stream) { return std::fclose(stream); }

bool is_same_file(int descriptor, const std::filesystem::path& file);

/// Whether this is the name of a database's log, index or journal. Such a file must not even be opened: that would drop
/// the locks on it.
bool is_side_file(const std::filesystem::path& file);

/// Throws Error with the system's reason.
File open_file(const std::filesystem::path& file, const char* mode);

inline constexpr std::string_view fair_games_note = "a fair game's note";

/// A folder of ours in the user's state folder, for what must not be restored along with a database. It is made if
/// need be, for its owner alone. Throws Error, naming what was to be `kept` there.
std::filesystem::path state_folder(std::string_view name, std::string_view kept = fair_games_note);
/// Throws Error with the system's reason.
[[noreturn]] void fail_to_keep_state(const std::filesystem::path& folder, std::string_view kept = fair_games_note);

/// While it lives, a signal that would end the program waits: for the moments in which a scratch file has a name.
class SignalsHeld {
public:
    SignalsHeld();
    SignalsHeld(const SignalsHeld&) = delete;
    SignalsHeld& operator=(const SignalsHeld&) = delete;
    ~SignalsHeld();

private:
    sigset_t before_{};
};

/// How far down a file its header, or a log's first event, may stand.
inline constexpr std::int64_t most_title_lines = 100;

/// The one place that reads text files, so that every kind forgives the same things: a byte-order mark, UTF-16, and
/// lines that end in CRLF or CR.
class LineReader {
public:
    /// "-" is standard input.
    explicit LineReader(const std::filesystem::path& file);

    /// As UTF-8, without its ending, and valid until the next call. Throws Error past `longest_line`.
    std::optional<std::string_view> next();
    /// `next` takes the fence around text that was copied from a bug report for an empty line, and refuses a private
    /// key. This does neither.
    std::optional<std::string_view> next_as_written();
    /// Of the line last returned, from 1.
    std::int64_t number() const { return number_; }

    /// It runs ahead of the lines that have been returned.
    std::size_t bytes_read() const { return bytes_read_; }
    /// Of the file, in bytes; 0 for a pipe.
    std::size_t size() const { return size_; }

    /// "FILE:LINE: cause". Line 0 is one that is not known.
    Error error(std::string_view cause, std::optional<std::int64_t> line = std::nullopt) const;
    /// "FILE: cause"
    Error file_error(std::string_view cause) const;

private:
    enum class Encoding : std::uint8_t { utf8, utf16_little_end, utf16_big_end };

    bool fill();
    void append_utf16(std::string_view bytes);

    std::string name_;
    File file_;
    std::size_t size_ = 0;
    std::size_t bytes_read_ = 0;
    Encoding encoding_ = Encoding::utf8;
    std::u16string units_;  ///< Half of a pair, between two chunks.
    std::string text_;
    std::size_t start_ = 0;
    std::int64_t number_ = 0;
    bool after_carriage_return_ = false;
};

}  // namespace blackjack
