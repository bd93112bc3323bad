#include "tools/terminal/signals.hpp"

#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace blackjack {
namespace {

volatile std::sig_atomic_t thrown_away = 0;  // NOLINT(*-non-const-global-variables): a handler can reach no other

void look_again_in_a_second() { alarm(1); }

/// The write that this signal has broken into starts again, and now succeeds.
void unblock_stalled_output(int /*signal*/) {
    const int earlier_error = errno;
    for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
        pollfd room{.fd = output, .events = POLLOUT, .revents = 0};
        if (poll(&room, 1, 0) != 0) continue;
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere < 0) continue;
        dup2(nowhere, output);
        close(nowhere);
        thrown_away = 1;
    }
    look_again_in_a_second();
    errno = earlier_error;
}

}  // namespace

void end_in_order_on_interrupts() {
    static_cast<void>(std::signal(SIGALRM, unblock_stalled_output));
    catch_interrupts(look_again_in_a_second);
}

bool output_was_thrown_away() { return thrown_away != 0; }

}  // namespace blackjack
