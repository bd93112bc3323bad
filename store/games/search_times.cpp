// Times in a query. Both they and a round's are read off the wall clock, so a change to summer time needs no care.
#include <cctype>

#include <fmt/format.h>

#include "store/games/search_ranges.hpp"
#include "store/games/search_terms.hpp"

namespace blackjack {
namespace {

using std::chrono::days;
using std::chrono::local_days;
using std::chrono::local_seconds;

/// A weekday is the latest such day, which may be today.
std::optional<local_days> day_named(std::string_view text, local_days today) {
    constexpr auto weekdays =
        std::to_array<std::string_view>({"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"});
    const std::string word = lower_case(text);
    if (word == "today") return today;
    if (word == "yesterday") return today - days(1);
    for (unsigned weekday = 0; weekday < weekdays.size(); ++weekday) {
        if (word == weekdays[weekday]) return today - (std::chrono::weekday(today) - std::chrono::weekday(weekday));
    }
    return std::nullopt;
}

std::int64_t seconds_of(local_seconds time) { return time.time_since_epoch().count(); }

/// A time may stop at any part, and then covers the whole year, month, day, hour or minute.
Range time_span(std::string_view text) {
    std::string given = upper_case(text);
    if (given.ends_with('Z')) given.pop_back();
    const auto completed = [&](std::string_view rest) {
        return parse_time(given + std::string(rest.substr(std::min(given.size(), rest.size()))));
    };
    constexpr std::string_view earliest = "0000-01-01T00:00:00Z";
    const bool ends_with_whole_part = given.size() < earliest.size() && std::isdigit(earliest[given.size()]) == 0;
    const auto first = ends_with_whole_part ? completed(earliest) : std::nullopt;
    for (int last_day = 31; first && last_day >= 28; --last_day) {
        if (const auto last = completed(fmt::format("0000-12-{}T23:59:59Z", last_day))) {
            return {first->time_since_epoch().count(), last->time_since_epoch().count()};
        }
    }
    throw Error(
        "expected a time or a range, such as yesterday, monday, 2025-03-01, >=2025-03-01T18:30 or, on any date, "
        "18:25..18:35");
}

/// In seconds from midnight, which are those of the first day of 1970.
Range clock_span(std::string_view text) {
    const bool lacks_a_zero = text.find(':') == 1;
    return time_span(fmt::format("1970-01-01T{}{}", lacks_a_zero ? "0" : "", text));
}

/// A range that runs backwards goes through midnight.
Term clock_term(std::string_view value, Zone zone) {
    const Range range = ends_of(value, clock_span);
    return {.on_hand = [=](const Round& round, const TableBox&, const PlayerHand&) {
        const local_seconds time = wall_clock(round.started(), zone);
        const auto second = (time - std::chrono::floor<days>(time)).count();
        return range.first > range.last ? second >= range.first || second <= range.last : range.holds(second);
    }};
}

}  // namespace

bool looks_like_a_time(std::string_view word) {
    const std::string_view first = word.substr(0, word.find(".."));
    const bool has_parts = first.find_first_of("-:/") != std::string_view::npos;
    return day_named(first, {}) || (has_parts && std::isdigit(static_cast<unsigned char>(first.front())) != 0);
}

Term time_term(std::string_view value, Zone zone) {
    if (value.find_first_of("Zz") != std::string_view::npos) zone = Zone::utc;
    const bool has_no_date = value.find(':') != std::string_view::npos && value.find('-') == std::string_view::npos;
    if (has_no_date) return clock_term(value, zone);
    const Range range = parse_range(value, [today = local_day(now(), zone)](std::string_view text) {
        const auto day = day_named(text, today);
        return day ? Range{seconds_of(*day), seconds_of(*day + days(1)) - 1} : time_span(text);
    });
    return {.on_hand = [=](const Round& round, const TableBox&, const PlayerHand&) {
        return range.holds(seconds_of(wall_clock(round.started(), zone)));
    }};
}

}  // namespace blackjack
