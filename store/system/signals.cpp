#include <atomic>
#include <cerrno>
#include <utility>

#include <semaphore.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

// NOLINTBEGIN(*-non-const-global-variables): a handler can reach no others, and may do no more than this with them
std::atomic<bool> signal_came = false;
sem_t signals_unheard;
// NOLINTEND(*-non-const-global-variables)

void note_signal(int /*signal*/) {
    const int earlier_error = errno;
    signal_came = true;
    sem_post(&signals_unheard);
    errno = earlier_error;
}

}  // namespace

void StopOnSignals::begin(const std::function<void()>& also) {
    if (thread_.joinable()) return;
    sem_init(&signals_unheard, 0, 0);
    thread_ = std::jthread([this, also](const std::stop_token& ending) {
        for (bool is_first = true;;) {
            if (sem_wait(&signals_unheard) != 0) continue;
            if (ending.stop_requested()) return;
            (std::exchange(is_first, false) ? first_ : second_).request_stop();
            also();
        }
    });
    for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, note_signal));
    struct sigaction on_hangup{};
    sigaction(SIGHUP, nullptr, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN) static_cast<void>(std::signal(SIGHUP, note_signal));
}

StopOnSignals::~StopOnSignals() {
    if (thread_.request_stop()) sem_post(&signals_unheard);
}

bool StopOnSignals::any_came() {
    // The thread may not have woken yet, and a stop that came only during the tidying would end that too.
    if (signal_came) first_.request_stop();
    return first_.stop_requested();
}

SignalsHeld::SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
}

SignalsHeld::~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace blackjack
