#include <algorithm>
#include <charconv>
#include <cmath>

#include <blackjack/text.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

namespace blackjack {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr auto places_of_digits = places_in(hex_digits);

struct CodePoint {
    char32_t value;
    std::size_t length;
};

std::optional<CodePoint> first_code_point(std::string_view text) {
    const std::string_view head = text.substr(0, 4);
    const char* next = head.data();
    if (utf8::find_invalid(next, head.data() + head.size()) == next) return std::nullopt;
    const char32_t value = utf8::unchecked::next(next);
    return CodePoint{value, static_cast<std::size_t>(next - head.data())};
}

bool is_control(char32_t value) { return value < 0x20 || (value >= 0x7F && value <= 0x9F); }
bool reorders_text(char32_t value) {
    return (value >= 0x202A && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069);
}
bool is_noncharacter(char32_t value) { return (value >= 0xFDD0 && value <= 0xFDEF) || (value & 0xFFFEU) == 0xFFFEU; }

bool has_any(std::string_view text, bool (*is_such)(char32_t)) {
    while (!text.empty()) {
        const auto next = first_code_point(text);
        if (next && is_such(next->value)) return true;
        text.remove_prefix(next ? next->length : 1);
    }
    return false;
}

template <typename Word>
std::string joined(std::span<const Word> words, std::string_view before_last) {
    if (words.size() < 2) return words.empty() ? "" : std::string(words.front());
    return fmt::format("{} {} {}", fmt::join(words.first(words.size() - 1), ", "), before_last, words.back());
}

std::string with_letters_moved(std::string_view text, char from, char to) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= from && letter <= from + ('z' - 'a')) letter = static_cast<char>(letter - from + to);
    }
    return result;
}

}  // namespace

std::string lower_case(std::string_view text) { return with_letters_moved(text, 'A', 'a'); }
std::string upper_case(std::string_view text) { return with_letters_moved(text, 'a', 'A'); }

std::string capitalised(std::string text) { return text.replace(0, 1, upper_case(text.substr(0, 1))); }

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos) return text;
    std::string result;
    std::size_t start = 0;
    for (std::size_t at = 0; (at = text.find(from, start)) != std::string::npos; start = at + from.size()) {
        result.append(text, start, at - start).append(to);
    }
    return result.append(text, start);
}

std::string_view trim(std::string_view text) {
    const auto is_blank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (const auto piece = trim(text.substr(start, end - start)); !piece.empty()) pieces.push_back(piece);
        start = end + 1;
    }
    return pieces;
}

bool is_among(std::string_view word, std::string_view list) { return std::ranges::count(split(list, " "), word) > 0; }

std::string as_identifier(std::string_view text) {
    std::string identifier = lower_case(trim(text));
    std::ranges::replace_if(identifier, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return identifier;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    std::int64_t number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

std::optional<std::int64_t> parse_typed_integer(std::string_view text) {
    const auto number = parse_integer(replace_all(std::string(text), ",", ""));
    return number && with_commas(*number) == text ? number : parse_integer(text);
}

std::optional<double> parse_decimal(std::string_view text) {
    if (!text.starts_with("+-")) take_prefix(text, "+");
    double value = 0;
    const auto [end, failure] =
        std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
    if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string with_stray_bytes_replaced(std::string_view text) {
    if (is_utf8(text)) return std::string(text);
    std::string sound = utf8::replace_invalid(std::string(text) + ' ');  // version 3 throws at a cut-off last letter
    sound.pop_back();
    return sound;
}

bool has_control(std::string_view text) { return has_any(text, is_control); }
bool has_noncharacter(std::string_view text) { return has_any(text, is_noncharacter); }

bool holds_private_key(std::string_view text) {
    constexpr std::string_view start_of_every_ed25519_key = "MC4CAQAwBQYDK2VwBCIEI";
    return text.find("PRIVATE KEY-----") != std::string_view::npos ||
           text.find(start_of_every_ed25519_key) != std::string_view::npos;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto next = first_code_point(text);
        const std::string_view bytes = text.substr(0, next ? next->length : 1);
        if (next && !is_control(next->value) && !reorders_text(next->value)) {
            result += bytes;
        } else {
            for (const char byte : bytes) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        text.remove_prefix(bytes.size());
    }
    return result;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 80;
    return fmt::format("'{}{}'", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

std::string shell_word(std::string_view text) {
    if (printable(text) == text) return fmt::format("'{}'", replace_all(std::string(text), "'", R"('\'')"));
    return fmt::format("$'{}'", printable(replace_all(replace_all(std::string(text), "\\", "\\\\"), "'", "\\'")));
}

std::string one_of(std::span<const std::string_view> words) { return joined(words, "or"); }

std::string list_of(std::span<const std::string> words) { return joined(words, "and"); }

std::string signed_text(double value, int decimals) {
    const std::string text = fmt::format("{:+.{}f}", value, decimals);
    return text.find_first_not_of("0.", 1) == std::string::npos ? text.substr(1) : text;
}

std::string with_commas(std::int64_t number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = digits.size(); end > sign + 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string count_of(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string hex_text(std::span<const std::uint8_t> bytes) {
    std::string text(2 * bytes.size(), '0');
    for (auto next = text.begin(); const std::uint8_t byte : bytes) {
        *next++ = hex_digits[byte / 16U];
        *next++ = hex_digits[byte % 16U];
    }
    return text;
}

bool read_hex(std::string_view text, std::span<std::uint8_t> bytes) {
    const auto digit = [&](std::size_t index) { return places_of_digits[static_cast<unsigned char>(text[index])]; };
    if (text.size() != 2 * bytes.size()) return false;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        if (digit(2 * index) == no_place || digit(2 * index + 1) == no_place) return false;
        bytes[index] = static_cast<std::uint8_t>(digit(2 * index) * 16 + digit(2 * index + 1));
    }
    return true;
}

}  // namespace blackjack
