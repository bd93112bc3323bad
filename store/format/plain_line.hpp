// A log has millions of lines that are just as they were written. These are read as a stream, with no object built.
#pragma once

#include <string_view>

#include "store/format/event_parser.hpp"

namespace blackjack {

/// Fills in an empty record and gives true if the line is a sound event, other than game_start, with nothing to tidy.
/// Otherwise the record means nothing, and `parse_log_line` will tidy the line or say what is wrong with it.
bool read_plain_line(std::string_view line, Format format, SealsAndTimes seals_and_times, Record& record);

}  // namespace blackjack
