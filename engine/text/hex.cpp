#include "blackjack/house.hpp"
#include <blackjack/text.hpp>

namespace blackjack {
namespace {

constexpr std::string_view digits = "0123456789abcdef";
constexpr auto places_of_digits = places_in(digits);

}  // namespace

std::string hex_text(std::span<const std::uint8_t> bytes) {
    std::string text(2 * bytes.size(), '0');
    for (auto next = text.begin(); const std::uint8_t byte : bytes) {
        *next++ = digits[byte / 16U];
        *next++ = digits[byte % 16U];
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
