#include "engine/dealing/fair_shoes.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace blackjack {

ShoeSecret earlier_secret(ShoeSecret secret, ShoeNumber shoes_back) {
    for (; shoes_back > 0; --shoes_back) secret.bytes = sha256(secret.bytes);
    return secret;
}

std::string shoe_seed(const ShoeSecret& secret, std::string_view client_seed) {
    return fmt::format("{}:{}", hex_text(secret), client_seed);
}

SecretChain::SecretChain(const SigningKey& key, const Salt& salt)
    : kept_{ShoeSecret{key.hmac("blackjack shoes " + hex_text(salt))}} {
    for (ShoeNumber shoe = last_fair_shoe; shoe > 0; shoe -= stride)
        kept_.push_back(earlier_secret(kept_.back(), stride));
    std::ranges::reverse(kept_);
}

std::optional<ShoeSecret> SecretChain::secret(ShoeNumber shoe) const {
    if (shoe < 1 || shoe > last_fair_shoe) return std::nullopt;
    const ShoeNumber index = (shoe + stride - 1) / stride;
    return earlier_secret(kept_[static_cast<std::size_t>(index)], index * stride - shoe);
}

}  // namespace blackjack
