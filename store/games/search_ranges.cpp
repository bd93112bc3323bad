#include "store/games/search_ranges.hpp"

#include <cctype>
#include <cmath>

#include <blackjack/error.hpp>
#include <blackjack/event.hpp>

namespace blackjack {
namespace {

Range number_span(std::string_view text) {
    const auto number = parse_integer(text);
    if (!number) throw Error("expected a number or a range, such as 16, 12..16 or >=17");
    return {*number, *number};
}

Range chips_span(std::string_view text) {
    const auto chips = parse_decimal(text);
    const bool is_too_fine = text.size() - std::min(text.find('.'), text.size()) > 3;  // "1.000" may be a thousand
    if (!chips || is_too_fine || std::abs(*chips) > largest_bankroll_in_chips)
        throw Error("expected chips or a range, such as 25, -7.50, 10..50 or <0");
    const std::int64_t hundredths = std::llround(*chips * static_cast<double>(one_chip.hundredths));
    return {hundredths, hundredths};
}

/// Between two numbers a hyphen does as well as two dots.
std::string with_dots(std::string_view text) {
    std::string dotted(text);
    const std::size_t hyphen = dotted.find('-', 1);
    if (hyphen != std::string::npos && std::isdigit(static_cast<unsigned char>(dotted[hyphen - 1])) != 0)
        dotted.replace(hyphen, 1, "..");
    return dotted;
}

}  // namespace

Range ends_of(std::string_view text, const SpanReader& span) {
    const Range all;
    if (text.starts_with(">=")) return {span(text.substr(2)).first, all.last};
    if (text.starts_with("<=")) return {all.first, span(text.substr(2)).last};
    if (text.starts_with('>')) return {std::min(span(text.substr(1)).last, all.last - 1) + 1, all.last};
    if (text.starts_with('<')) return {all.first, std::max(span(text.substr(1)).first, all.first + 1) - 1};

    const std::size_t gap = text.find("..");
    if (gap == std::string_view::npos) return span(text);
    const std::string_view from = text.substr(0, gap);
    const std::string_view to = text.substr(gap + 2);
    return {from.empty() && !to.empty() ? all.first : span(from).first, to.empty() ? all.last : span(to).last};
}

Range parse_range(std::string_view text, const SpanReader& span) {
    const Range range = ends_of(text, span);
    if (range.first > range.last) throw Error("the range runs backwards");
    return range;
}

Range number_range(std::string_view text) { return parse_range(with_dots(text), number_span); }

Range chips_range(std::string_view text) {
    return parse_range(with_dots(replace_all(std::string(text), "−", "-")), chips_span);  // as the inspector shows it
}

}  // namespace blackjack
