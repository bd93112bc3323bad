// Times, all in UTC. The one form that is stored is `YYYY-MM-DDTHH:MM:SSZ`.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "blackjack/event.hpp"

namespace blackjack {

/// Its year has four digits.
bool is_writable(Timestamp time);

/// The letters and a NUL, for callers that write millions.
using TimeText = std::array<char, 21>;
TimeText time_letters(Timestamp time);
std::string time_text(Timestamp time);
/// For people: "2025-03-01 18:30:05"
std::string plain_time_text(Timestamp time);
/// "2025-03-01 18:30"
std::string minute_text(Timestamp time);
/// "18:30"
std::string clock_text(Timestamp time);
std::optional<Timestamp> parse_time(std::string_view text);

}  // namespace blackjack
