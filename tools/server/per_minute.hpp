#pragma once

#include "server/http/loop.hpp"

namespace blackjack::server {

/// Counts what each client does in the minute from the first time that it does it.
class PerMinute {
public:
    struct Count {
        std::int64_t times = 0;
        Clock::time_point until{};
    };

    Count add(const Client& client, Clock::time_point time = Clock::now()) {
        constexpr std::chrono::minutes minute(1);
        if (time >= next_sweep_) {
            std::erase_if(counts_, [&](const auto& each) { return time >= each.second.until; });
            next_sweep_ = time + minute;
        }
        Count& count = counts_[client];
        if (count.times == 0 || time >= count.until) count = {0, time + minute};
        ++count.times;
        return count;
    }

private:
    std::map<Client, Count> counts_;
    Clock::time_point next_sweep_;
};

}  // namespace blackjack::server
