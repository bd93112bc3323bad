#pragma once

#include <blackjack/conformance.hpp>

namespace blackjack {

inline constexpr std::size_t most_cases = 5000;

/// Cases for one box of these rules: the same every time, and `most_cases` at most.
std::vector<TestCase> make_suite(Rules rules);

}  // namespace blackjack
