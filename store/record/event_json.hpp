// Writes events as JSON.
#pragma once

#include <string>
#include "blackjack/record.hpp"
#include "blackjack/event.hpp"
#include <memory>
#include <string_view>
#include <cstdint>
#include <optional>
#include <blackjack/rules.hpp>

namespace blackjack {

void append_log_line(std::string& text, const Record& record);
inline std::string log_line(const Event& event) { return log_line(Record{.event = event}); }

/// The line as the player may see it: no seed, no face-down card, and `stacked` only as true.
std::string player_line(const Record& record);

/// As RFC 8785 JSON: the fields that only game_start has, all of that event, and a string. setup_text.hpp is quicker.
std::string write_canonical(const Setup& setup);
std::string write_canonical(const Event& game_start);
std::string write_canonical(const std::string& text);

// Events in the form that seals hash.

/// Appends the event as RFC 8785 JSON and a line feed.
void append_canonical_line(std::string& text, const Event& event);

// A game's start as canonical JSON, both ways.

/// The fields that only game_start has, as a database stores them.
std::string canonical_setup(const Setup& setup);

/// All of game_start, as its seal hashes it.
std::string canonical_game_start(const Event& event);

/// Reads exactly what `canonical_setup` writes. Throws Damage for anything else, and Error for a newer format.
std::shared_ptr<const Setup> parse_canonical_setup(std::string_view text);

// Reads events from JSON. A newer format is thrown as Error; anything else that is wrong is damage.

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

// A log has millions of lines that are just as they were written. These are read as a stream, with no object built.

/// Fills in an empty record and gives true if the line is a sound event, other than game_start, with nothing to tidy.
/// Otherwise the record means nothing, and `parse_log_line` will tidy the line or say what is wrong with it.
bool read_plain_line(std::string_view line, Format format, SealsAndTimes seals_and_times, Record& record);

}  // namespace blackjack
