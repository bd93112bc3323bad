#include "engine/shoe/crypto.hpp"

#include <memory>

#include <openssl/evp.h>

#include "blackjack/error.hpp"

namespace blackjack {

Digest sha256(std::string_view bytes) {
    // Looking the algorithm up and making a context cost more than hashing a round, so both are kept.
    thread_local const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> algorithm(
        EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free);
    thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                                       EVP_MD_CTX_free);
    Digest digest{};
    if (!algorithm || !context || EVP_DigestInit_ex(context.get(), algorithm.get(), nullptr) != 1 ||
        EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) != 1 ||
        EVP_DigestFinal_ex(context.get(), digest.data(), nullptr) != 1) {
        throw Error("OpenSSL could not compute SHA-256: check its configuration");
    }
    return digest;
}

}  // namespace blackjack
