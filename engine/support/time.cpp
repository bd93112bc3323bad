#include <ctime>
#include <locale>
#include <utility>

#include <blackjack/text.hpp>
#include <date/date.h>

namespace blackjack {
namespace {

constexpr const char* stored_form = "%FT%TZ";

/// Many rounds in a row have one time, which is read, sealed and stored for each; and the library works through
/// streams.
std::pair<Timestamp, std::string>& last_written() {
    thread_local std::pair<Timestamp, std::string> last(Timestamp{}, "1970-01-01T00:00:00Z");
    return last;
}

}  // namespace

bool is_writable(Timestamp time) {
    return time >= date::sys_days(date::year(0) / 1 / 1) && time < date::sys_days(date::year(10'000) / 1 / 1);
}

std::string time_in_form(const char* form, Timestamp time) {
    return is_writable(time) ? date::format(std::locale::classic(), form, time) : "";
}

std::string time_text(Timestamp time) {
    if (last_written().first != time) last_written() = {time, time_in_form(stored_form, time)};
    return last_written().second;
}

std::optional<Timestamp> parse_time(std::string_view text) {
    if (!text.empty() && text == last_written().second) return last_written().first;
    // Not date::from_stream: where the seconds are malformed, it rounds a variable that it never set.
    std::tm parts{};
    if (strptime(std::string(text).c_str(), stored_form, &parts) == nullptr) return std::nullopt;
    const Timestamp time{std::chrono::seconds(timegm(&parts))};
    return text == time_text(time) ? std::optional(time) : std::nullopt;  // refuses 30 February and missing zeros
}

}  // namespace blackjack
