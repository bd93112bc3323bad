#include "engine/dealing/crypto.hpp"

#include <blackjack/error.hpp>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

namespace blackjack {
namespace {

void require(bool succeeded, const char* algorithm) {
    if (!succeeded) throw Error(std::string("OpenSSL could not run ") + algorithm + ": check its configuration");
}

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Context = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;
using Stream = std::unique_ptr<BIO, decltype(&BIO_free)>;

Context new_context() { return {EVP_MD_CTX_new(), EVP_MD_CTX_free}; }

const unsigned char* bytes_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());  // NOLINT(*-reinterpret-cast)
}

Digest sha256_of(const void* bytes, std::size_t size) {
    // Looking the algorithm up and making a context cost more than hashing a round, so both are kept.
    thread_local const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> algorithm(
        EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free);
    thread_local const Context context = new_context();
    Digest digest{};
    require(algorithm && context && EVP_DigestInit_ex(context.get(), algorithm.get(), nullptr) == 1 &&
                EVP_DigestUpdate(context.get(), bytes, size) == 1 &&
                EVP_DigestFinal_ex(context.get(), digest.data(), nullptr) == 1,
            "SHA-256");
    return digest;
}

/// Setting a key up costs a tenth of a check, so each thread keeps the last two: a house's and its player's.
const EVP_MD_CTX* ready_to_check(const PublicKey& key) {
    thread_local std::vector<std::pair<PublicKey, Context>> kept;
    const auto found = std::ranges::find(kept, key, &std::pair<PublicKey, Context>::first);
    if (found != kept.end()) return found->second.get();
    const Key checker(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, key.bytes.data(), key.bytes.size()),
                      EVP_PKEY_free);
    Context context = new_context();
    require(checker && context && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, checker.get()) == 1,
            "Ed25519");
    if (kept.size() == 2) kept.erase(kept.begin());
    return kept.emplace_back(key, std::move(context)).second.get();
}

}  // namespace

Digest sha256(std::string_view bytes) { return sha256_of(bytes.data(), bytes.size()); }
Digest sha256(const Digest& bytes) { return sha256_of(bytes.data(), bytes.size()); }

Salt random_salt() {
    Salt salt;
    require(RAND_bytes(salt.bytes.data(), static_cast<int>(salt.bytes.size())) == 1, "its random generator");
    return salt;
}

SigningKey::SigningKey(EVP_PKEY* key) : key_(key, EVP_PKEY_free) { require(key != nullptr, "Ed25519"); }

SigningKey SigningKey::generate() { return SigningKey(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519")); }

SigningKey SigningKey::from_pem(std::string_view text) {
    // Without this, OpenSSL would ask at the terminal.
    bool has_passphrase = false;
    const auto give_no_passphrase = [](char* /*room*/, int /*size*/, int /*writing*/, void* was_asked) {
        *static_cast<bool*>(was_asked) = true;
        return -1;
    };
    const Stream stream(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
    Key key(PEM_read_bio_PrivateKey(stream.get(), nullptr, give_no_passphrase, &has_passphrase), EVP_PKEY_free);
    ERR_clear_error();
    if (has_passphrase) throw Error("this key has a passphrase, which cannot be asked for");
    if (!key) throw Error("it holds no private key in PEM form");
    if (EVP_PKEY_is_a(key.get(), "ED25519") != 1) throw Error("it holds a private key of another kind than Ed25519");
    return SigningKey(key.release());
}

std::string SigningKey::pem() const {
    const Stream stream(BIO_new(BIO_s_mem()), BIO_free);
    require(PEM_write_bio_PrivateKey(stream.get(), key_.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1, "PEM");
    std::string text(BIO_ctrl_pending(stream.get()), ' ');
    require(BIO_read(stream.get(), text.data(), static_cast<int>(text.size())) == std::ssize(text), "PEM");
    return text;
}

PublicKey SigningKey::public_key() const {
    PublicKey key;
    std::size_t size = key.bytes.size();
    require(EVP_PKEY_get_raw_public_key(key_.get(), key.bytes.data(), &size) == 1, "Ed25519");
    return key;
}

Signature SigningKey::sign(std::string_view text) const {
    const Context context = new_context();
    Signature signature;
    std::size_t size = signature.bytes.size();
    require(context && EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key_.get()) == 1 &&
                EVP_DigestSign(context.get(), signature.bytes.data(), &size, bytes_of(text), text.size()) == 1,
            "Ed25519");
    return signature;
}

Digest SigningKey::hmac(std::string_view text) const {
    Digest raw{};
    Digest code{};
    std::size_t size = raw.size();
    const bool succeeded = EVP_PKEY_get_raw_private_key(key_.get(), raw.data(), &size) == 1 &&
                           HMAC(EVP_sha256(), raw.data(), static_cast<int>(size), bytes_of(text), text.size(),
                                code.data(), nullptr) != nullptr;
    OPENSSL_cleanse(raw.data(), raw.size());
    require(succeeded, "HMAC");
    return code;
}

bool is_signature_of(const PublicKey& key, std::string_view text, const Signature& signature) {
    const Context context = new_context();
    require(context && EVP_MD_CTX_copy_ex(context.get(), ready_to_check(key)) == 1, "Ed25519");
    return EVP_DigestVerify(context.get(), signature.bytes.data(), signature.bytes.size(), bytes_of(text),
                            text.size()) == 1;
}

bool has_small_order(PublicKey key) {
    // The y coordinates of the eight points whose order divides 8, and the second spellings that 0 and 1 have.
    constexpr auto weak = std::to_array<std::string_view>({
        "0000000000000000000000000000000000000000000000000000000000000000",
        "0100000000000000000000000000000000000000000000000000000000000000",
        "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
        "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
        "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    });
    key.bytes.back() &= 0x7FU;  // the last bit is the sign of x
    return std::ranges::find(weak, hex_text(key)) != weak.end();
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
