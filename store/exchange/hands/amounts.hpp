// Money as spreadsheets and accounts write it, with a point or a comma before the decimals.
#pragma once

#include <optional>
#include <string_view>

namespace blackjack {

enum class DecimalMark : char { point = '.', comma = ',' };

/// Nothing if the text does not tell, as "10" and "1.500" do not.
std::optional<DecimalMark> decimal_mark_in(std::string_view text);

/// "-1.5", "$1,000", "2,5", "(10)". Nothing if it is no number.
std::optional<double> parse_amount(std::string_view text, DecimalMark if_untold = DecimalMark::point);

}  // namespace blackjack
