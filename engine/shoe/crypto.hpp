// All that is asked of OpenSSL. Its failures are thrown as Error.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

struct evp_cipher_ctx_st;

namespace blackjack {

using Digest = std::array<std::uint8_t, 32>;

Digest sha256(std::string_view bytes);

/// The keystream of RFC 8439.
class ChaCha20 {
public:
    using Nonce = std::array<unsigned char, 12>;
    static constexpr std::size_t block_size = 64;
    static constexpr std::size_t most_at_once = 1024;

    explicit ChaCha20(const Digest& key);

    /// Goes to block 0 of this nonce's stream.
    void restart(const Nonce& nonce);
    /// Takes `most_at_once` bytes or fewer.
    void fill(std::span<unsigned char> bytes);

private:
    std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)> context_;
};

}  // namespace blackjack
