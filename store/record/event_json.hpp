// Writes events as JSON.
#pragma once

#include <string>

#include "blackjack/record.hpp"

namespace blackjack {

void append_log_line(std::string& text, const Record& record);
inline std::string log_line(const Event& event) { return log_line(Record{.event = event}); }

/// The line as the player may see it: no seed, no face-down card, and `stacked` only as true.
std::string player_line(const Record& record);

/// As RFC 8785 JSON: the fields that only game_start has, all of that event, and a string. setup_text.hpp is quicker.
std::string write_canonical(const Setup& setup);
std::string write_canonical(const Event& game_start);
std::string write_canonical(const std::string& text);

}  // namespace blackjack
