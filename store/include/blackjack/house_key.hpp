// The private key with which a house runs fair games. Whoever has it knows every card of those games.
#pragma once

#include <filesystem>
#include <memory>

#include "blackjack/house.hpp"

namespace blackjack {

class SigningKey;

/// Cheap to copy, and threads may share one.
class HouseKey {
public:
    /// Writes a new Ed25519 key as PKCS#8 PEM that only its owner can read. Throws Error rather than replace a file.
    static HouseKey create(const std::filesystem::path& file);
    /// Throws Error unless the file holds such a key.
    static HouseKey read(const std::filesystem::path& file);

    /// For players, who must know it beforehand.
    PublicKey public_key() const;

    /// For the library's own use.
    const SigningKey& signer() const { return *key_; }

private:
    explicit HouseKey(SigningKey key);

    std::shared_ptr<const SigningKey> key_;
};

}  // namespace blackjack
