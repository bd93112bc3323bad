#pragma once

#include <chrono>
#include <cstdint>

namespace blackjack {

/// A bar on standard error that appears only on a terminal, and only once the work has taken a moment.
class Progress {
public:
    /// Without a number of rounds, it shows only the share.
    explicit Progress(std::int64_t rounds = 0);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(std::int64_t done);
    void show_share(double share);

private:
    std::int64_t total_;
    std::chrono::steady_clock::time_point next_draw_;
    bool drawn_ = false;
};

}  // namespace blackjack
