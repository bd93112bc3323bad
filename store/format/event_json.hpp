// Writes events as JSON: for logs, and in the canonical form that seals hash.
#pragma once

#include <string>

#include "blackjack/record.hpp"
#include "store/format/json.hpp"

namespace blackjack {

JsonObject rules_json(const Rules& rules);

/// The fields of game_start beyond those that other events have.
JsonObject setup_json(const Setup& setup);

/// The record's line in a log, without the line feed.
std::string log_line(const Record& record);
inline std::string log_line(const Event& event) { return log_line(Record{.event = event}); }

/// The line as the player may see it: no seed, no face-down card, and `stacked` only as true.
std::string player_line(const Record& record);

/// Appends the event as RFC 8785 JSON and a line feed.
void append_canonical_line(std::string& text, const Event& event);

}  // namespace blackjack
