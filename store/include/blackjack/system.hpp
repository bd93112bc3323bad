#pragma once

#include <span>
#include <string>
#include "blackjack/event.hpp"
#include <cstdint>
#include "blackjack/error.hpp"
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <utility>
#include <functional>
#include <csignal>
#include <algorithm>
#include <deque>
#include <future>
#include <thread>
#include <condition_variable>
#include <mutex>

namespace blackjack {

// The two inputs that a pure engine cannot make for itself.

/// The time, or `SOURCE_DATE_EPOCH` if that is set. Throws Error if it is set to no usable time.
Timestamp now();

/// 128 bits from the operating system, as hex.
std::string random_seed();

/// Throws Error if one was put among a program's arguments, from where it would reach messages or the record.
void refuse_private_keys(std::span<const char* const> arguments);

// Failures that a front end may have advice for. The store names the cause, and knows no command or flag.

enum class Cause : std::uint8_t {
    no_games,
    no_such_game,
    log_as_database,
    not_a_log,
    round_is_open,
    needs_house_key,
    too_long_to_report,
    columns_missing,
    other_opponent,
    latest_is_in_the_log
};

class KnownError : public Error {
public:
    KnownError(Cause known_cause, const std::string& message) : Error(message), cause(known_cause) {}

    Cause cause;
};

// Opening files, and naming them and their failures in messages.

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

// Text on its way somewhere. It may hold a seed, so nothing of it may outlive the program.

/// Text that waits for later. Once it is long it waits in a file with no name, which cannot outlive the program.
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
    /// "-" is standard output. Like a shell, it waits for a pipe to have a reader.
    OutputFile(const std::filesystem::path& target, OutputKind kind);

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
    std::filesystem::path target_;
    File stream_{nullptr, nullptr};  ///< A pipe or a device, which is written into.
    bool is_standard_output_ = false;
};

// Ctrl-C, SIGTERM and SIGHUP, for programs that have something to put in order before they end.

class Interrupted : public Error {
public:
    using Error::Error;
};

/// From now on those signals are only counted, and call `also`, which must be safe in a signal handler. Under `nohup`,
/// SIGHUP stays ignored.
void catch_interrupts(void (*also)());

std::int64_t interrupts_so_far();
inline bool interrupted() { return interrupts_so_far() > 0; }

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

// Work on every core, whose results are taken in the order that it was given.

inline std::size_t reading_threads() {
    constexpr std::size_t most_threads = 8;
    return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most_threads);
}

template <typename Result>
class InOrder {
public:
    /// `take` is called on the caller's thread, and says whether more is wanted.
    explicit InOrder(std::function<bool(Result)> take) : take_(std::move(take)) {}

    /// It then waits until a core is free. It starts nothing, and gives false, once no more is wanted.
    template <typename Work, typename Piece>
    bool add(Work work, Piece piece) {
        if (is_wanted_) running_.push_back(std::async(std::launch::async, std::move(work), std::move(piece)));
        return take_until(reading_threads());
    }

    void finish() { take_until(0); }

private:
    bool take_until(std::size_t still_running) {
        for (; is_wanted_ && running_.size() > still_running; running_.pop_front())
            is_wanted_ = take_(running_.front().get());
        return is_wanted_;
    }

    std::function<bool(Result)> take_;
    bool is_wanted_ = true;
    std::deque<std::future<Result>> running_;
};

/// Does jobs in the order given. It lasts from the first until it is destroyed, because a new thread for each short
/// job is often started on the very core that it was meant to spare.
class SecondThread {
public:
    /// A job that has not begun when this is destroyed is dropped.
    template <typename Job>
    auto run(Job job) {
        std::packaged_task<decltype(job())()> task(std::move(job));
        auto result = task.get_future();
        add(std::packaged_task<void()>(std::move(task)));
        return result;
    }

private:
    void add(std::packaged_task<void()> job);
    void work(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any job_added_;
    std::deque<std::packaged_task<void()>> jobs_;
    std::jthread thread_;
};

}  // namespace blackjack
