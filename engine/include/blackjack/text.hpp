// Text: the words that stand for enumerators, reading what people type, and showing what cannot be trusted.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace blackjack {

/// Specialised beside each enumeration: `all` lists its words, as files have them, in its own order.
template <typename Enum>
struct Names;

template <typename Enum>
concept Named = requires { Names<Enum>::all; };

template <Named Enum>
constexpr std::string_view name(Enum value) {
    return Names<Enum>::all[static_cast<std::size_t>(value)];
}

/// The enumerator with exactly this word, if there is one.
template <Named Enum>
constexpr std::optional<Enum> from_name(std::string_view word) {
    for (std::size_t index = 0; index < Names<Enum>::all.size(); ++index) {
        if (Names<Enum>::all[index] == word) return static_cast<Enum>(index);
    }
    return std::nullopt;
}

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
/// "Stood on 12". It is not for an Error's message, which may begin with a file's name.
std::string capitalised(std::string text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string_view trim(std::string_view text);

/// Each takes that off the text if it is there, and says whether it was.
inline bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool is_there = text.starts_with(prefix);
    if (is_there) text.remove_prefix(prefix.size());
    return is_there;
}
inline bool take_suffix(std::string_view& text, std::string_view suffix) {
    const bool is_there = text.ends_with(suffix);
    if (is_there) text.remove_suffix(suffix.size());
    return is_there;
}

inline constexpr std::uint8_t no_place = 255;

/// For each byte, its place among these letters. It is for hot loops, where a search would cost a wrong guess each
/// time.
constexpr std::array<std::uint8_t, 256> places_in(std::string_view letters) {
    std::array<std::uint8_t, 256> places{};
    places.fill(no_place);
    for (std::uint8_t place = 0; const char letter : letters) places[static_cast<unsigned char>(letter)] = place++;
    return places;
}

/// Whether the word is in a list that has spaces between its words.
bool is_among(std::string_view word, std::string_view list);

/// The non-empty pieces between any of the separators, trimmed.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// A name as it is stored: trimmed, in lower case, with `_` for spaces and hyphens.
std::string as_identifier(std::string_view text);

std::optional<std::int64_t> parse_integer(std::string_view text);
/// Also as `with_commas` writes one, since that is how people are shown it.
std::optional<std::int64_t> parse_typed_integer(std::string_view text);
/// "3", "+3", "-0.5"
std::optional<double> parse_decimal(std::string_view text);

bool is_utf8(std::string_view text);
/// With U+FFFD for whatever is not UTF-8.
std::string with_stray_bytes_replaced(std::string_view text);
/// Whether it has a control character, such as a NUL or a tab.
bool has_control(std::string_view text);
/// Whether it has one of Unicode's noncharacters, such as U+FFFF, which programs may drop or replace.
bool has_noncharacter(std::string_view text);

/// Whether it has any private key in PEM, or the bare middle line of one of ours. Such text is never shown.
bool holds_private_key(std::string_view text);

/// Spells out control codes and broken UTF-8 as `\x1b`, so that the text cannot drive a terminal.
std::string printable(std::string_view text);

/// Printable, in quotes, and cut short if long: for naming bad input in a message.
std::string quote(std::string_view text);

/// Whole, and quoted so that a shell reads it back as it is.
std::string shell_word(std::string_view text);

/// In lower case.
std::string hex_text(std::span<const std::uint8_t> bytes);
/// Says whether the text is two lower-case digits for each of the bytes, and fills them in if so.
bool read_hex(std::string_view text, std::span<std::uint8_t> bytes);

/// "a, b or c"
std::string one_of(std::span<const std::string_view> words);

/// "a, b and c"
std::string list_of(std::span<const std::string> words);

/// "+0.125", "-0.125"; and with no sign what rounds to "0.000".
std::string signed_text(double value, int decimals);

/// "1,234,567"
std::string with_commas(std::int64_t number);

/// "1 round", "2,000 rounds"
std::string count_of(std::int64_t number, std::string_view noun);

/// "1 box", "3 boxes"
inline std::string boxes_text(std::int64_t number) { return number == 1 ? "1 box" : with_commas(number) + " boxes"; }

// Times, all in UTC. The one form that is stored is `YYYY-MM-DDTHH:MM:SSZ`.

using Timestamp = std::chrono::sys_seconds;

/// Its year has four digits.
bool is_writable(Timestamp time);

std::string time_text(Timestamp time);
/// The form is as `strftime` takes it. Empty unless the time is writable.
std::string time_in_form(const char* form, Timestamp time);
std::optional<Timestamp> parse_time(std::string_view text);

}  // namespace blackjack
