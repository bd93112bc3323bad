// What our programs need of the operating system: the clock, names of files, output files, scratch space and signals.
#pragma once

#include <cstdio>
#include <filesystem>

#include <blackjack/event.hpp>
#include <blackjack/work.hpp>

namespace blackjack {

/// The time, or `SOURCE_DATE_EPOCH` if that is set. Throws Error if it is set to no usable time.
Timestamp now();

/// The clock by which people read and give times. What is stored, and all JSON, is in UTC.
enum class Zone : std::uint8_t { local, utc };

std::chrono::local_seconds wall_clock(Timestamp time, Zone zone);
std::chrono::local_days local_day(Timestamp time, Zone zone = Zone::local);
/// As it was at that time: "CET", "UTC+04", "UTC"
std::string zone_name(Timestamp time, Zone zone);
/// "2025-03-01 18:30:05 CET"
std::string second_text(Timestamp time, Zone zone);
/// "2025-03-01 18:30 CET"
std::string minute_text(Timestamp time, Zone zone);
/// "18:30"
std::string clock_text(Timestamp time, Zone zone);

/// 128 bits from the operating system, as hex.
std::string random_seed();

/// Throws Error if one was put among a program's arguments, from where it would reach messages or the record.
void refuse_private_keys(std::span<const char* const> arguments);

/// A flag's value, from 1 up. Throws Error naming the flag.
std::int64_t whole_number(std::string_view flag, std::string_view given, std::int64_t highest = largest_number);

/// Likewise, as `keygen` prints one.
PublicKey parse_public_key(std::string_view flag, std::string_view given);

inline constexpr const char* default_database = "blackjack.db";

/// The most that is read as one line of a file, or as one value in a database.
inline constexpr std::size_t longest_line = 1 << 20;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// `errno` in words.
std::string system_reason();

/// A file's name as it is safe to show.
std::string display_name(const std::filesystem::path& file);

/// A file's size and time, which change when it is written to.
using FileStamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;
FileStamp stamp_of(const std::filesystem::path& file);

/// For telling its kind. It is empty if the file cannot be read.
std::string start_of_file(const std::filesystem::path& file, std::size_t most);

/// Text that waits for later. It may hold a seed, so once it is long it waits in a file with no name, which cannot
/// outlive the program.
class Spool {
public:
    /// All throw Error if that file fails.
    void write(std::string_view text);
    void pour_into(const std::function<void(std::string_view)>& sink) const;
    /// Adds up to `most` bytes from `offset` on, and says how many: none only at the end.
    std::size_t append_to(std::string& text, std::size_t offset, std::size_t most) const;

private:
    std::string recent_;
    std::size_t earlier_size_ = 0;
    File earlier_{nullptr, nullptr};
};

// The one rule for every file that we are asked to write: write into a pipe or a device; replace only a file of the
// kind being written, whole or not at all, keeping its mode; refuse the rest.

struct OutputKind {
    std::string name;  ///< "a JUnit report"
    /// Whether a file that is there already is of this kind. Without it, no file is ever replaced.
    std::function<bool(const std::filesystem::path&)> is_kind_of{};
    std::filesystem::perms mode_when_new{0666};

    /// For a file whose kind is known already.
    static bool any_file(const std::filesystem::path& /*file*/) { return true; }
};

/// Make it before the work that it is for, so that a refusal comes first. Every failure is thrown as Error.
class OutputFile {
public:
    /// "-" is standard output. Like a shell, it waits for a pipe to have a reader. `stop` ends a write that has
    /// stalled.
    OutputFile(const std::filesystem::path& target, OutputKind kind, std::stop_token stop = {});

    bool is_standard_output() const { return is_standard_output_; }

    /// Each gives all that the file is to hold.
    void write(std::string_view content);
    void write(const Spool& content);
    /// For content that a library will only put into a file: `fill` is given an empty one, and says whether to keep it.
    void make(const std::function<bool(const std::filesystem::path& draft)>& fill);

private:
    /// Says whether a file is there.
    bool require_nothing_in_the_way() const;
    void send(int descriptor, std::string_view bytes) const;
    void put_in_place(const std::filesystem::path& draft, int descriptor) const;
    void require(bool succeeded) const;

    std::string name_;
    OutputKind kind_;
    std::stop_token stop_;
    std::filesystem::path target_;
    File stream_{nullptr, nullptr};  ///< A pipe or a device, which is written into.
    bool is_standard_output_ = false;
};

/// For a program that has something to put in order before it ends. Signals belong to the whole process, so it may have
/// only one of these; the libraries never make one.
class StopOnSignals {
public:
    StopOnSignals() = default;
    StopOnSignals(const StopOnSignals&) = delete;
    StopOnSignals& operator=(const StopOnSignals&) = delete;
    ~StopOnSignals();

    /// From now on Ctrl-C, SIGTERM and SIGHUP only stop the watch, and call `also` on another thread. Under `nohup`,
    /// SIGHUP stays ignored.
    void begin(const std::function<void()>& also);
    /// The first signal stops its work, and the second its tidying.
    Watch watch() const { return {.stop = first_.get_token(), .stop_tidying = second_.get_token()}; }
    /// Once it is true, the watch is stopped.
    bool any_came();

private:
    std::stop_source first_;
    std::stop_source second_;
    std::jthread thread_;
};

}  // namespace blackjack
