#include "blackjack/house.hpp"

namespace blackjack {
namespace {

constexpr std::string_view digits = "0123456789abcdef";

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
    if (text.size() != 2 * bytes.size() || text.find_first_not_of(digits) != std::string_view::npos) return false;
    for (std::size_t index = 0; index < bytes.size(); ++index)
        bytes[index] = static_cast<std::uint8_t>(digits.find(text[2 * index]) * 16 + digits.find(text[2 * index + 1]));
    return true;
}

}  // namespace blackjack
