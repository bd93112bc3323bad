#pragma once

#include <thread>

namespace blackjack::inspector {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP wake the event loop, so that it can close the window in good order.
class InterruptWatch {
public:
    InterruptWatch();
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    ~InterruptWatch();

private:
    std::jthread thread_;
};

}  // namespace blackjack::inspector
