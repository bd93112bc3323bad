// Ctrl-C, SIGTERM and SIGHUP, for programs that have something to put in order before they end.
#pragma once

#include <csignal>
#include <cstdint>

#include "blackjack/error.hpp"

namespace blackjack {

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

}  // namespace blackjack
