// A fair game's secrets. Each is the hash of the next, so disclosing one proves it and gives away none to come.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/dealing/dealing.hpp"
#include "engine/dealing/crypto.hpp"

namespace blackjack {

inline constexpr ShoeNumber last_fair_shoe = 65'536;

/// The secret of the shoe that came this many before. That of shoe 0 is the commitment.
ShoeSecret earlier_secret(ShoeSecret secret, ShoeNumber shoes_back);

/// The seed from which a shoe is shuffled.
std::string shoe_seed(const ShoeSecret& secret, std::string_view client_seed);

/// All the secrets of one game, as its house has them.
class SecretChain final : public CardSource {
public:
    SecretChain(const SigningKey& key, const Salt& salt);

    std::optional<ShoeSecret> secret(ShoeNumber shoe) const override;
    const ShoeSecret& commitment() const { return kept_.front(); }

private:
    static constexpr ShoeNumber stride = 128;  // a server may hold thousands of games, and a whole chain is 2 MB

    std::vector<ShoeSecret> kept_;  ///< Of every shoe whose number `stride` divides.
};

}  // namespace blackjack
