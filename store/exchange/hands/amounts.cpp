#include "store/exchange/hands/amounts.hpp"

#include <charconv>
#include <cmath>
#include <string>

#include <blackjack/text.hpp>

namespace blackjack {
namespace {

std::string bare_number(std::string_view text) {
    std::string number = replace_all(std::string(text), "−", "-");
    for (const std::string_view mark : {"$", "€", "£", "+", " "}) number = replace_all(number, mark, "");
    // Accounts write a loss as (10) or 10-.
    if (number.starts_with('(') && number.ends_with(')')) return "-" + number.substr(1, number.size() - 2);
    return number.ends_with('-') ? "-" + number.substr(0, number.size() - 1) : number;
}

DecimalMark other_than(DecimalMark mark) {
    return mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point;
}

}  // namespace

std::optional<DecimalMark> decimal_mark_in(std::string_view text) {
    const std::string number = bare_number(text);
    const std::size_t last = number.find_last_of(".,");
    if (last == std::string::npos) return std::nullopt;
    const auto mark = static_cast<DecimalMark>(number[last]);
    if (number.size() - last != 4) return mark;

    // Three digits follow, so it may part the thousands.
    const std::string_view before = std::string_view(number).substr(0, last).substr(number.starts_with('-') ? 1 : 0);
    if (const std::size_t first = before.find_first_of(".,"); first != std::string_view::npos)
        return other_than(static_cast<DecimalMark>(before[first]));
    if (before.empty() || before.size() > 3 || before.starts_with('0')) return mark;
    const bool is_dollars_or_pounds =
        text.find('$') != std::string_view::npos || text.find("£") != std::string_view::npos;
    return mark == DecimalMark::comma && is_dollars_or_pounds ? std::optional(DecimalMark::point) : std::nullopt;
}

std::optional<double> parse_amount(std::string_view text, DecimalMark if_untold) {
    std::string number = bare_number(text);
    std::erase(number, static_cast<char>(other_than(decimal_mark_in(text).value_or(if_untold))));
    number = replace_all(number, ",", ".");
    double amount = 0;
    const auto [stop, error] = std::from_chars(number.data(), number.data() + number.size(), amount);
    if (error != std::errc{} || stop != number.data() + number.size() || !std::isfinite(amount)) return std::nullopt;
    return amount;
}

}  // namespace blackjack
