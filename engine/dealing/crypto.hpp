// All that is asked of OpenSSL. Its failures are thrown as Error.
#pragma once

#include <blackjack/event.hpp>

struct evp_cipher_ctx_st;
struct evp_pkey_st;

namespace blackjack {

using Digest = std::array<std::uint8_t, 32>;

Digest sha256(std::string_view bytes);
Digest sha256(const Digest& bytes);

Salt random_salt();

/// The private half of an Ed25519 key. Threads may share one.
class SigningKey {
public:
    static SigningKey generate();
    /// Throws Error, saying what the text is instead, unless it is such a key as PKCS#8 with no passphrase.
    static SigningKey from_pem(std::string_view text);

    std::string pem() const;
    PublicKey public_key() const;
    Signature sign(std::string_view text) const;
    /// HMAC-SHA256, keyed with the key's 32 raw bytes.
    Digest hmac(std::string_view text) const;

private:
    explicit SigningKey(evp_pkey_st* key);

    std::shared_ptr<evp_pkey_st> key_;
};

bool is_signature_of(const PublicKey& key, std::string_view text, const Signature& signature);

/// Anybody can sign under such a key, and OpenSSL does not refuse it.
bool has_small_order(PublicKey key);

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
