// The calendar is std::chrono's. gmtime and timegm take a lock, and count leap seconds under some values of TZ.
#include <blackjack/text.hpp>

#include <ctime>
#include <utility>

#include <fmt/chrono.h>
#include <fmt/compile.h>


namespace blackjack {

using std::chrono::sys_days;
using std::chrono::year;

bool is_writable(Timestamp time) { return time >= sys_days(year(0) / 1 / 1) && time < sys_days(year(10'000) / 1 / 1); }

namespace {

TimeText written_out(Timestamp time) {
    TimeText text{};
    if (!is_writable(time)) return text;
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    std::tm parts{};
    parts.tm_year = static_cast<int>(date.year()) - 1900;
    parts.tm_mon = static_cast<int>(static_cast<unsigned>(date.month())) - 1;
    parts.tm_mday = static_cast<int>(static_cast<unsigned>(date.day()));
    parts.tm_hour = static_cast<int>(clock.hours().count());
    parts.tm_min = static_cast<int>(clock.minutes().count());
    parts.tm_sec = static_cast<int>(clock.seconds().count());
    fmt::format_to(text.data(), FMT_COMPILE("{:%FT%T}Z"), parts);
    return text;
}

std::pair<Timestamp, TimeText>& last_written() {
    thread_local std::pair last(Timestamp{}, written_out({}));
    return last;
}

}  // namespace

TimeText time_letters(Timestamp time) {
    // A round's time is written to be read back, to be sealed and to be stored, one straight after the other.
    auto& last = last_written();
    if (last.first != time) last = {time, written_out(time)};
    return last.second;
}

std::string time_text(Timestamp time) { return time_letters(time).data(); }

std::string plain_time_text(Timestamp time) { return replace_all(replace_all(time_text(time), "T", " "), "Z", ""); }

std::string minute_text(Timestamp time) {
    const std::string text = plain_time_text(time);
    return text.substr(0, text.rfind(':'));
}

std::string clock_text(Timestamp time) {
    constexpr std::size_t date_length = 11;
    return is_writable(time) ? time_text(time).substr(date_length, 5) : "";
}

std::optional<Timestamp> parse_time(std::string_view text) {
    // Many rounds in a row have the same time.
    if (const auto& [time, written] = last_written(); !text.empty() && text == written.data()) return time;
    TimeText letters{};
    text.copy(letters.data(), letters.size() - 1);
    std::tm parts{};
    if (strptime(letters.data(), "%Y-%m-%dT%H:%M:%SZ", &parts) == nullptr) return std::nullopt;

    const Timestamp time = sys_days(year(1900 + parts.tm_year) / (parts.tm_mon + 1) / parts.tm_mday) +
                           std::chrono::hours(parts.tm_hour) + std::chrono::minutes(parts.tm_min) +
                           std::chrono::seconds(parts.tm_sec);
    if (text != time_letters(time).data()) return std::nullopt;  // strptime allows 30 February and missing zeros
    return time;
}

}  // namespace blackjack
