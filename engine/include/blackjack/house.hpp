// What a fair game's record holds of its house. All of it is public. docs/format.md says how each value is made.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace blackjack {

/// `Role` keeps values of one length apart.
template <std::size_t Size, typename Role>
struct FixedBytes {
    std::array<std::uint8_t, Size> bytes{};

    bool operator==(const FixedBytes&) const = default;
};

using PublicKey = FixedBytes<32, struct PublicKeyRole>;
using Signature = FixedBytes<64, struct SignatureRole>;
using Salt = FixedBytes<16, struct SaltRole>;
using ShoeSecret = FixedBytes<32, struct ShoeSecretRole>;

struct House {
    PublicKey key{};
    Salt salt{};
    ShoeSecret commitment{};  ///< Every shoe's secret hashes to it, so none can be chosen later.

    bool operator==(const House&) const = default;
};

/// In lower case.
std::string hex_text(std::span<const std::uint8_t> bytes);

template <std::size_t Size, typename Role>
std::string hex_text(const FixedBytes<Size, Role>& value) {
    return hex_text(value.bytes);
}

/// Says whether the text is two lower-case digits for each of the bytes, and fills them in if so.
bool read_hex(std::string_view text, std::span<std::uint8_t> bytes);

/// `from_hex<PublicKey>("03a1...")`
template <typename Value>
std::optional<Value> from_hex(std::string_view text) {
    Value value;
    return read_hex(text, value.bytes) ? std::optional(value) : std::nullopt;
}

}  // namespace blackjack
