// Reads events from JSON. A newer format is thrown as Error; anything else that is wrong is damage.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "blackjack/record.hpp"
#include "engine/rules/format.hpp"

namespace blackjack {

enum class SealsAndTimes : std::uint8_t { read, ignore };

/// A line of a game in this format. Damage is reported in `Record::unreadable`. Letter case and key order do not
/// matter.
Record parse_log_line(std::string_view line, Format format, SealsAndTimes seals_and_times);
/// The same into a record that is used again, and many times quicker for a line that needs no tidying.
void read_log_line(std::string_view line, Format format, SealsAndTimes seals_and_times, Record& record);

/// The fault of a record that is no event, in the same words wherever it is reported.
inline std::string unreadable_text(const Record& record) { return "this is no readable event: " + record.unreadable; }

/// The string, whole number or list under `key`, as text, if the line is a JSON object that has one.
std::optional<std::string> json_member(std::string_view line, std::string_view key);
/// The same for a string alone.
std::optional<std::string> json_string(std::string_view line, std::string_view key);

/// Reads the fields that only game_start has. Throws Damage.
std::shared_ptr<const Setup> parse_setup(std::string_view json);

}  // namespace blackjack
