// The server's log, on standard error.
#pragma once

#include "server/http/exchange.hpp"

namespace blackjack::server {

/// It never waits for a reader: lines that do not fit in its buffer are counted and dropped.
class Journal {
public:
    explicit Journal(Loop& loop) : loop_(loop) {}
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal();

    void answered(const Request& request, unsigned status, Clock::duration taken);
    void note(std::string_view words);
    /// The same words are not said again for a minute.
    void warn(std::string_view words);

    std::size_t lines_dropped() const { return lines_dropped_; }

private:
    void flush(std::chrono::milliseconds patience);

    Loop& loop_;
    std::string unwritten_;
    bool flush_is_due_ = false;
    std::size_t lines_dropped_ = 0;
    std::map<std::string, Clock::time_point, std::less<>> warned_;
};

}  // namespace blackjack::server
