// A log in a scratch database, so that one way of seeking serves both kinds of file.
#pragma once

#include <functional>
#include <vector>

#include "blackjack/verify.hpp"

namespace blackjack {

/// It has the log's events and seals, sound or not, and no seal that the log lacks.
struct LogCopy {
    static constexpr GameId game{1};

    Database database;
    bool has_seals = false;  ///< Or should have: a fair game is never unsealed.
    /// The first of the lines that a database cannot hold: those that are unreadable, or out of order.
    std::vector<Fault> left_out{};
};

/// Reads the log once, so it may be a pipe. `watch` sees each record, and says whether to go on.
LogCopy copy_log(RecordSource& log, const std::function<bool(const Record&)>& watch);

}  // namespace blackjack
