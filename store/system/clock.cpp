// The time, and how people read it where they are.
#include <cctype>
#include <cstdlib>
#include <ctime>

#include <blackjack/error.hpp>
#include <blackjack/system.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

std::optional<Timestamp> fixed_time() {
    const char* const text = std::getenv("SOURCE_DATE_EPOCH");
    if (text == nullptr || *text == '\0') return std::nullopt;
    const auto seconds = parse_integer(text);
    if (!seconds || !is_writable(Timestamp(std::chrono::seconds(*seconds)))) {
        throw Error(
            fmt::format("SOURCE_DATE_EPOCH is {}: set it to whole seconds since 1970, or unset it", quote(text)));
    }
    return Timestamp(std::chrono::seconds(*seconds));
}

std::tm local_parts(Timestamp time) {
    const std::time_t seconds = time.time_since_epoch().count();
    std::tm parts{};
    localtime_r(&seconds, &parts);
    return parts;
}

std::string on_the_wall(const char* form, Timestamp time, Zone zone) {
    return time_in_form(form, Timestamp(wall_clock(time, zone).time_since_epoch()));
}

}  // namespace

Timestamp now() {
    static const std::optional<Timestamp> fixed = fixed_time();
    return fixed ? *fixed : std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

std::chrono::local_seconds wall_clock(Timestamp time, Zone zone) {
    const std::chrono::seconds ahead(zone == Zone::utc ? 0 : local_parts(time).tm_gmtoff);
    return std::chrono::local_seconds(time.time_since_epoch() + ahead);
}

std::chrono::local_days local_day(Timestamp time, Zone zone) {
    return std::chrono::floor<std::chrono::days>(wall_clock(time, zone));
}

std::string zone_name(Timestamp time, Zone zone) {
    const char* const short_name = zone == Zone::utc ? nullptr : local_parts(time).tm_zone;
    if (short_name == nullptr) return "UTC";
    return (std::isalpha(static_cast<unsigned char>(*short_name)) != 0 ? "" : "UTC") + printable(short_name);
}

std::string second_text(Timestamp time, Zone zone) { return on_the_wall("%F %T ", time, zone) + zone_name(time, zone); }
std::string minute_text(Timestamp time, Zone zone) { return on_the_wall("%F %R ", time, zone) + zone_name(time, zone); }
std::string clock_text(Timestamp time, Zone zone) { return on_the_wall("%R", time, zone); }

}  // namespace blackjack
