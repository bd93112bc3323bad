// Failures that a front end may have advice for. The store names the cause, and knows no command or flag.
#pragma once

#include <cstdint>
#include <string>

#include "blackjack/error.hpp"

namespace blackjack {

enum class Cause : std::uint8_t {
    no_games,
    no_such_game,
    log_as_database,
    not_a_log,
    round_is_open,
    needs_house_key,
    too_long_to_report,
    columns_missing,
    other_opponent,
    latest_is_in_the_log
};

class KnownError : public Error {
public:
    KnownError(Cause known_cause, const std::string& message) : Error(message), cause(known_cause) {}

    Cause cause;
};

}  // namespace blackjack
