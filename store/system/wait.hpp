// Waiting for another program to let go of a file.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "store/system/interrupts.hpp"

namespace blackjack {

/// Short and even. SQLite's own pauses grow to 100 ms, and would keep missing the gaps between a strategy's batches.
inline constexpr std::chrono::microseconds pause_between_tries(500);

/// One deadline, of a minute, for all the tries of one piece of work. It starts again whenever the file's log has
/// grown: whoever holds the file is then at work on one long transaction, such as an import, and is worth waiting for.
class Wait {
public:
    using Clock = std::chrono::steady_clock;

    Wait(std::string file_name, std::filesystem::path log, Clock::duration patience = std::chrono::minutes(1))
        : file_name_(std::move(file_name)), log_(std::move(log)), patience_(patience) {}

    /// Sleeps briefly, and says whether to try again: not past the deadline, nor after an interrupt.
    bool pause(Clock::duration length = pause_between_tries);
    /// `pause` that gives up by throwing.
    void pause_or_throw();
    /// Throws Interrupted or Error.
    [[noreturn]] void give_up() const;

    /// For the next piece of work.
    void start_afresh() {
        began_.reset();
        announced_ = false;
    }
    /// For work that an interrupt calls for, such as tidying up: only a further one ends the wait.
    void outlast_interrupts() { interrupts_outlasted_ = interrupts_so_far(); }
    Clock::duration so_far() const { return began_ ? Clock::now() - *began_ : Clock::duration(); }

private:
    bool is_interrupted() const { return interrupts_so_far() > interrupts_outlasted_; }

    std::string file_name_;
    std::filesystem::path log_;
    Clock::duration patience_;
    std::optional<Clock::time_point> began_;
    Clock::time_point deadline_;
    std::uintmax_t largest_log_ = 0;
    bool announced_ = false;
    std::int64_t interrupts_outlasted_ = 0;
};

/// From now on `announce` is called, on the waiting thread, once any wait has lasted a second.
void announce_waits(void (*announce)(std::string_view message));

/// Tries again and again, but only for as long as `patience`. Says whether a try succeeded.
template <typename Try>
bool keep_trying(Wait::Clock::duration patience, Try attempt) {
    const auto deadline = Wait::Clock::now() + patience;
    while (!attempt()) {
        if (Wait::Clock::now() >= deadline) return false;
        std::this_thread::sleep_for(pause_between_tries);
    }
    return true;
}

}  // namespace blackjack
