// The things that can happen to one box in a round, such as "the dealer has soft 17". `conform` explains failures by
// them, and a suite of tests covers them.
#pragma once

#include <bitset>

#include <blackjack/table.hpp>

namespace blackjack {

inline constexpr std::size_t most_traits = 128;

/// A bit for each, the more particular first.
using Traits = std::bitset<most_traits>;

inline bool has_all(const Traits& own, const Traits& wanted) { return (own & wanted) == wanted; }

/// Of a finished round, with the table as it ended.
Traits traits_of(const Rules& rules, std::span<const Event> round, const Table& settled, BoxNumber box);

/// Each in words.
std::vector<std::string> traits_text(const Traits& traits, const Rules& rules);

/// The rules and the kinds of position. The other traits, such as "a queen is dealt", only help to explain a failure.
Traits traits_to_test();
/// Those of them that some round can have under these rules.
Traits traits_to_test(const Rules& rules);

}  // namespace blackjack
