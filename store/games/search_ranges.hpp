// Ranges in a query: `16`, `12..16`, `12..`, `..16`, `>=17`. Each function throws Error for anything else.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>

namespace blackjack {

struct Range {
    std::int64_t first = std::numeric_limits<std::int64_t>::min();
    std::int64_t last = std::numeric_limits<std::int64_t>::max();

    bool holds(std::int64_t value) const { return value >= first && value <= last; }
};

/// Reads one end, which may cover many values, as a day does its seconds.
using SpanReader = std::function<Range(std::string_view)>;

/// It may run backwards.
Range ends_of(std::string_view text, const SpanReader& span);
Range parse_range(std::string_view text, const SpanReader& span);

Range number_range(std::string_view text);
/// From chips, in hundredths.
Range chips_range(std::string_view text);

}  // namespace blackjack
