// Reads events from JSON. A newer format is thrown as Error; anything else that is wrong is damage.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "blackjack/record.hpp"

namespace blackjack {

enum class SealsAndTimes : std::uint8_t { read, ignore };

/// Damage is reported in `Record::unreadable`. Letter case and key order do not matter.
Record parse_log_line(std::string_view line, SealsAndTimes seals_and_times);

/// Reads what `setup_json` writes. Throws Damage.
std::shared_ptr<const Setup> parse_setup(std::string_view json);

/// Throws the Error that says a file was made by a newer version.
[[noreturn]] void refuse_newer_format(std::int64_t format);

}  // namespace blackjack
