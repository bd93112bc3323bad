// Writes events as JSON.
#pragma once

#include <string>

#include "blackjack/record.hpp"

namespace blackjack {

/// The record's line in a log, without the line feed.
std::string log_line(const Record& record);
inline std::string log_line(const Event& event) { return log_line(Record{.event = event}); }

/// The line as the player may see it: no seed, no face-down card, and `stacked` only as true.
std::string player_line(const Record& record);

/// The fields that only game_start has, as RFC 8785 JSON.
std::string canonical_setup(const Setup& setup);

/// All of game_start, as RFC 8785 JSON.
std::string canonical_game_start(const Event& event);

}  // namespace blackjack
