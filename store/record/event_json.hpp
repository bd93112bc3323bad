// Events as JSON, both ways.
#pragma once

#include <blackjack/record.hpp>

namespace blackjack {

/// Appends the event as RFC 8785 JSON and a line feed, which is what seals hash.
void append_canonical_line(std::string& text, const Event& event);

/// The fields that only game_start has, as a database stores them.
std::string canonical_setup(const Setup& setup);

/// Reads exactly what that writes. Throws Damage for anything else, and Error for a newer format.
std::shared_ptr<const Setup> parse_canonical_setup(std::string_view text);

enum class SealsAndTimes : std::uint8_t { read, ignore };

/// A line of a game in this format. Letter case and key order do not matter. A newer format is thrown as Error, and
/// anything else that is wrong is given in `Record::unreadable`.
Record parse_log_line(std::string_view line, Format format, SealsAndTimes seals_and_times);

inline Fault fault_of_unreadable(const Record& record) {
    return {.code = Fault::Code::unreadable, .detail = record.unreadable};
}

}  // namespace blackjack
