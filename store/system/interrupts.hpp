// Ctrl-C, SIGTERM and SIGHUP, for programs that have something to put in order before they end.
#pragma once

#include "blackjack/error.hpp"

namespace blackjack {

class Interrupted : public Error {
public:
    using Error::Error;
};

/// From now on those signals only set a flag and call `also`, which must be safe in a signal handler. Under `nohup`,
/// SIGHUP stays ignored.
void catch_interrupts(void (*also)());

bool interrupted();

}  // namespace blackjack
