#include <blackjack/system.hpp>

#include <atomic>
#include <cerrno>

namespace blackjack {
namespace {

// NOLINTBEGIN(*-non-const-global-variables): a handler can reach no others
std::atomic<std::int64_t> interrupts = 0;
std::atomic<void (*)()> also_call = nullptr;
// NOLINTEND(*-non-const-global-variables)

void note_interrupt(int /*signal*/) {
    const int earlier_error = errno;
    ++interrupts;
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

std::int64_t interrupts_so_far() { return interrupts; }

SignalsHeld::SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
}

SignalsHeld::~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace blackjack
