// Hears of writes to a database, so that a window with nothing to do can sleep.
#pragma once

#include <filesystem>

#include "model/job.hpp"

namespace blackjack::inspector {

/// Where the system will not watch, it hears nothing, and a write is noticed at the next key or click.
class WriteWatch {
public:
    WriteWatch(const std::filesystem::path& database, Wake wake);
    WriteWatch(const WriteWatch&) = delete;
    WriteWatch& operator=(const WriteWatch&) = delete;
    ~WriteWatch();

    /// It wakes the window only once until the news is taken.
    bool has_news() const { return has_news_; }
    void take_news() { has_news_ = false; }

private:
    /// Waits for at most this long, or for ever if it is negative.
    bool hears_write(std::chrono::milliseconds patience) const;
    void listen(const std::stop_token& stop);

    std::filesystem::path file_;
    Wake wake_;
    int inotify_;
    int stop_;
    std::atomic<bool> has_news_ = false;
    std::jthread thread_;
};

}  // namespace blackjack::inspector
