// What `export --format csv` writes: a row for each round and box.
#pragma once

#include <string>
#include <string_view>

#include "blackjack/table.hpp"

namespace blackjack {

/// A table of several boxes has one more column.
std::string hands_header(const Rules& rules);
/// For one box of a finished round, with its choices as letters.
std::string hands_line(RoundNumber round, Timestamp started, const Table& table, const BoxView& box,
                       std::string_view actions, std::string_view seed);

/// In chips, as a spreadsheet reads a number.
std::string csv_amount(Money money);

}  // namespace blackjack
