#include "store/system/wait.hpp"

#include <atomic>
#include <utility>

#include <fmt/format.h>

namespace blackjack {
namespace {

using Announce = void (*)(std::string_view);

std::atomic<Announce>& announcer() {
    static std::atomic<Announce> announce = nullptr;
    return announce;
}

}  // namespace

void announce_waits(Announce announce) { announcer() = announce; }

bool Wait::pause(Clock::duration length) {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(log_, absent);
    if (!began_ || (!absent && size > largest_log_)) {
        largest_log_ = absent ? 0 : size;
        deadline_ = Clock::now() + patience_;
    }
    if (!began_) began_ = Clock::now();
    if (Clock::now() >= deadline_ || is_interrupted()) return false;
    if (so_far() >= std::chrono::seconds(1) && !std::exchange(announced_, true)) {
        if (const Announce announce = announcer())
            announce("waiting up to a minute for another program to let go of " + file_name_ +
                     ", or longer if it is still writing");
    }
    std::this_thread::sleep_for(length);
    return !is_interrupted();
}

void Wait::pause_or_throw() {
    if (!pause()) give_up();
}

void Wait::give_up() const {
    if (is_interrupted())
        throw Interrupted(fmt::format("stopped while waiting for {}, so nothing more was recorded", file_name_));
    throw Error(fmt::format("another program has held {} for a minute: end it, or let it finish", file_name_));
}

}  // namespace blackjack
