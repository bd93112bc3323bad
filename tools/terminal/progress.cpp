#include "tools/terminal/progress.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/text/text.hpp"

namespace blackjack {
namespace {

using Clock = std::chrono::steady_clock;
constexpr int bar_width = 30;
constexpr int line_width = 79;

void draw(std::string_view line) {
    static_cast<void>(std::fputs(fmt::format("\r{:<{}}\r", line, line_width).c_str(), stderr));
}

}  // namespace

Progress::Progress(std::int64_t rounds)
    : total_(rounds),
      next_draw_(isatty(STDERR_FILENO) == 1 ? Clock::now() + std::chrono::milliseconds(250)
                                            : Clock::time_point::max()) {}

Progress::~Progress() {
    if (drawn_) draw("");
}

void Progress::show(std::int64_t done) {
    show_share(static_cast<double>(done) / static_cast<double>(std::max<std::int64_t>(total_, 1)));
}

void Progress::show_share(double share) {
    if (Clock::now() < next_draw_) return;
    next_draw_ = Clock::now() + std::chrono::milliseconds(100);
    drawn_ = true;
    std::string bar;
    for (int cell = 0; cell < bar_width; ++cell) bar += cell < share * bar_width ? "█" : "░";
    const std::int64_t done = std::llround(share * static_cast<double>(total_));
    const std::string count = total_ > 0 ? fmt::format("  {} of {}", with_commas(done), count_of(total_, "round")) : "";
    draw(fmt::format("{} {:3.0f}%{}", bar, 100 * share, count));
}

}  // namespace blackjack
