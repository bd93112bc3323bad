// One bar on standard error. It appears only on a terminal, and only once the work has taken a moment.
#pragma once

#include <cstdint>

namespace blackjack {

/// From now on the bar shows what the libraries report, unless a command has a `Progress` of its own.
void show_reported_progress();

/// Takes the bar off its line, so that something else can be written there. It stays away for a moment.
void clear_progress();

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
    bool has_the_bar_ = false;
};

}  // namespace blackjack
