// What the libraries throw. Every message names the cause and is fit to show to a person.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace blackjack {

/// The failures that a program may want to tell apart. The libraries know no command or flag, so advice is its job.
enum class Cause : std::uint8_t {
    other,
    no_games,
    no_such_game,
    log_as_database,
    not_a_log,
    round_is_open,
    needs_house_key,
    may_be_an_old_copy,
    is_an_old_copy,
    unreadable_note,
    other_house_key,
    house_has_changed,
    move_is_unanswered,
    too_long_to_report,
    columns_missing,
    other_opponent,
    plan_as_chart,
    rules_do_not_fit,
    latest_is_in_the_wal,
    no_known_file,
    record_as_hands
};

/// The call or its input was unusable. Nothing was changed.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message) : std::runtime_error(message) {}
    Error(Cause known_cause, const std::string& message) : std::runtime_error(message), cause(known_cause) {}

    Cause cause = Cause::other;
};

/// A record in a known format holds something unknown or impossible.
class Damage : public Error {
public:
    using Error::Error;
};

/// The work was given up, because its stop token asked for that.
class Stopped : public Error {
public:
    using Error::Error;
};

}  // namespace blackjack
