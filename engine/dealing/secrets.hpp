// A fair game's secrets. Each is the hash of the next, so publishing one proves it and gives away none to come.
#pragma once

#include "engine/dealing/crypto.hpp"

namespace blackjack {

inline constexpr std::int64_t last_secret = 65'536;

/// The secret that came this many before. Secret 0 is the commitment.
HouseSecret earlier_secret(HouseSecret secret, std::int64_t steps_back);

/// What stands for a seeded game's seed.
std::string joint_seed(const HouseSecret& secret, std::string_view client_seed);

/// All the secrets of one game, which only its house can make.
class SecretChain {
public:
    SecretChain(const SigningKey& key, const Salt& salt, Dealt dealt);

    /// Nothing unless the number is from 1 to `last_secret`.
    std::optional<HouseSecret> secret(std::int64_t number) const;
    const HouseSecret& commitment() const { return kept_.front(); }

private:
    static constexpr std::int64_t stride = 128;  // a server may hold thousands of games, and a whole chain is 2 MB

    std::vector<HouseSecret> kept_;  ///< Those whose number `stride` divides.
};

}  // namespace blackjack
