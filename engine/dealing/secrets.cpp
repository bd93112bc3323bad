#include "engine/dealing/secrets.hpp"

namespace blackjack {

HouseSecret earlier_secret(HouseSecret secret, std::int64_t steps_back) {
    for (; steps_back > 0; --steps_back) secret.bytes = sha256(secret.bytes);
    return secret;
}

std::string joint_seed(const HouseSecret& secret, std::string_view client_seed) {
    return hex_text(secret).append(":").append(client_seed);
}

SecretChain::SecretChain(const SigningKey& key, const Salt& salt, Dealt dealt) : kept_(last_secret / stride + 1) {
    kept_.back().bytes = key.hmac((dealt == Dealt::by_move ? "blackjack moves " : "blackjack shoes ") + hex_text(salt));
    for (std::size_t index = kept_.size() - 1; index > 0; --index)
        kept_[index - 1] = earlier_secret(kept_[index], stride);
}

std::optional<HouseSecret> SecretChain::secret(std::int64_t number) const {
    if (number < 1 || number > last_secret) return std::nullopt;
    const std::int64_t index = (number + stride - 1) / stride;
    return earlier_secret(kept_[static_cast<std::size_t>(index)], index * stride - number);
}

}  // namespace blackjack
