#include "store/system/wait.hpp"

#include <atomic>
#include <utility>

#include <fmt/format.h>

#include "store/system/interrupts.hpp"

namespace blackjack {
namespace {

using Announce = void (*)(std::string_view);

std::atomic<Announce>& announcer() {
    static std::atomic<Announce> announce = nullptr;
    return announce;
}

}  // namespace

void announce_waits(Announce announce) { announcer() = announce; }

bool Wait::pause() {
    if (!began_) began_ = Clock::now();
    if (so_far() >= std::chrono::minutes(1) || interrupted()) return false;
    if (so_far() >= std::chrono::seconds(1) && !std::exchange(announced_, true)) {
        if (const Announce announce = announcer())
            announce("waiting up to a minute for another program to let go of " + file_name_);
    }
    std::this_thread::sleep_for(pause_between_tries);
    return !interrupted();
}

void Wait::pause_or_throw() {
    if (!pause()) give_up();
}

void Wait::give_up() const {
    if (interrupted())
        throw Interrupted(fmt::format("stopped while waiting for {}, so nothing more was recorded", file_name_));
    throw Error(fmt::format("another program has held {} for a minute: end it, or let it finish", file_name_));
}

}  // namespace blackjack
