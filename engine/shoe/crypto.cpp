#include "engine/shoe/crypto.hpp"

#include <algorithm>
#include <string>

#include <openssl/evp.h>

#include "blackjack/error.hpp"

namespace blackjack {
namespace {

void require(bool succeeded, const char* algorithm) {
    if (!succeeded) throw Error(std::string("OpenSSL could not run ") + algorithm + ": check its configuration");
}

}  // namespace

Digest sha256(std::string_view bytes) {
    // Looking the algorithm up and making a context cost more than hashing a round, so both are kept.
    thread_local const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> algorithm(
        EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free);
    thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                                       EVP_MD_CTX_free);
    Digest digest{};
    require(algorithm && context && EVP_DigestInit_ex(context.get(), algorithm.get(), nullptr) == 1 &&
                EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) == 1 &&
                EVP_DigestFinal_ex(context.get(), digest.data(), nullptr) == 1,
            "SHA-256");
    return digest;
}

ChaCha20::ChaCha20(const Digest& key) : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
    static const std::unique_ptr<EVP_CIPHER, decltype(&EVP_CIPHER_free)> cipher(
        EVP_CIPHER_fetch(nullptr, "ChaCha20", nullptr), EVP_CIPHER_free);
    require(context_ && EVP_EncryptInit_ex(context_.get(), cipher.get(), nullptr, key.data(), nullptr) == 1,
            "ChaCha20");
}

void ChaCha20::restart(const Nonce& nonce) {
    std::array<unsigned char, 16> counter_and_nonce{};  // OpenSSL takes the two as one string
    std::ranges::copy_backward(nonce, counter_and_nonce.end());
    require(EVP_EncryptInit_ex(context_.get(), nullptr, nullptr, nullptr, counter_and_nonce.data()) == 1, "ChaCha20");
}

void ChaCha20::fill(std::span<unsigned char> bytes) {
    static constexpr std::array<unsigned char, most_at_once> zeros{};
    int written = 0;
    require(bytes.size() <= zeros.size() && EVP_EncryptUpdate(context_.get(), bytes.data(), &written, zeros.data(),
                                                              static_cast<int>(bytes.size())) == 1,
            "ChaCha20");
}

}  // namespace blackjack
