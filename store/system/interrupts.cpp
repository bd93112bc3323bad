#include "store/system/interrupts.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>

namespace blackjack {
namespace {

// NOLINTBEGIN(*-non-const-global-variables): a handler can reach no others
std::atomic<bool> has_been_interrupted = false;
std::atomic<void (*)()> also_call = nullptr;
// NOLINTEND(*-non-const-global-variables)

void note_interrupt(int /*signal*/) {
    const int earlier_error = errno;
    has_been_interrupted = true;
    also_call.load()();
    errno = earlier_error;
}

}  // namespace

void catch_interrupts(void (*also)()) {
    also_call = also;
    for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, note_interrupt));
    struct sigaction on_hangup{};
    sigaction(SIGHUP, nullptr, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN) static_cast<void>(std::signal(SIGHUP, note_interrupt));
}

bool interrupted() { return has_been_interrupted; }

}  // namespace blackjack
