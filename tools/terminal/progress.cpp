#include "tools/terminal/progress.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <mutex>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include <blackjack/work.hpp>
#include <blackjack/text.hpp>

namespace blackjack {
namespace {

using Clock = std::chrono::steady_clock;
constexpr int bar_width = 30;
constexpr int line_width = 79;

class Bar {
public:
    void show(double share, std::string_view label) {
        if (!is_on_terminal_) return;
        const std::scoped_lock lock(mutex_);
        if (!next_draw_) next_draw_ = Clock::now() + std::chrono::milliseconds(300);
        if (Clock::now() < *next_draw_) return;
        next_draw_ = Clock::now() + std::chrono::milliseconds(100);
        is_drawn_ = true;
        std::string cells;
        for (int cell = 0; cell < bar_width; ++cell) cells += cell < share * bar_width ? "█" : "░";
        draw(fmt::format("{} {:3.0f}%  {}", cells, 100 * share, label));
    }

    void clear() {
        if (!is_on_terminal_) return;
        const std::scoped_lock lock(mutex_);
        next_draw_.reset();
        if (std::exchange(is_drawn_, false)) draw("");
    }

    std::atomic<bool> is_taken_by_a_command = false;

private:
    static void draw(std::string_view line) {
        static_cast<void>(std::fputs(fmt::format("\r{:<{}}\r", line, line_width).c_str(), stderr));
    }

    bool is_on_terminal_ = isatty(STDERR_FILENO) == 1;
    std::mutex mutex_;
    std::optional<Clock::time_point> next_draw_;
    bool is_drawn_ = false;
};

Bar& bar() {
    static Bar the_one;
    return the_one;
}

}  // namespace

void show_reported_progress() {
    listen_to_progress([](std::string_view doing, double share) {
        if (!bar().is_taken_by_a_command) bar().show(share, doing);
    });
}

void clear_progress() { bar().clear(); }

Progress::Progress(std::int64_t rounds) : total_(rounds) {}

Progress::~Progress() {
    if (!has_the_bar_) return;
    bar().is_taken_by_a_command = false;
    bar().clear();
}

void Progress::show(std::int64_t done) {
    show_share(static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(total_, 1)));
}

void Progress::show_share(double share) {
    bar().is_taken_by_a_command = has_the_bar_ = true;
    const std::int64_t done = std::llround(share * static_cast<double>(total_));
    bar().show(share, total_ > 0 ? fmt::format("{} of {}", with_commas(done), count_of(total_, "round")) : "");
}

}  // namespace blackjack
