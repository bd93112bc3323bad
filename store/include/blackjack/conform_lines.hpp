// The lines of `conform`. schemas/conform-*.schema.json describe them.
#pragma once

#include <blackjack/conformance.hpp>

namespace blackjack {

enum class Expected : std::uint8_t { left_out, given };

std::string case_line(std::int64_t id, const TestCase& test, Expected expected);

/// None if the answer is right. Throws Error if the line is no answer to this case at all.
std::vector<Mismatch> mismatches_in(std::string_view answer, std::int64_t id, const TestCase& test);

}  // namespace blackjack
