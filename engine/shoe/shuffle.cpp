#include "engine/shoe/shuffle.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <openssl/evp.h>

#include "blackjack/error.hpp"
#include "engine/shoe/crypto.hpp"
#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"

namespace blackjack {
namespace {

constexpr std::size_t chacha_block = 64;

void require(bool succeeded) {
    if (!succeeded) throw Error("OpenSSL could not run ChaCha20: check its configuration");
}

const EVP_CIPHER* chacha20() {
    static const std::unique_ptr<EVP_CIPHER, decltype(&EVP_CIPHER_free)> cipher(
        EVP_CIPHER_fetch(nullptr, "ChaCha20", nullptr), EVP_CIPHER_free);
    return cipher.get();
}

std::vector<Card> shuffled_without(const Setup& setup, std::span<const Card> taken, ShoeNumber number,
                                   Shuffle purpose) {
    std::vector<Card> cards = ordered_cards(setup.rules.decks);
    for (const Card card : taken) {
        if (const auto first = std::ranges::find(cards, card); first != cards.end()) cards.erase(first);
    }
    Keystream keystream(setup.seed);
    keystream.restart(number, purpose);
    Shuffler(cards, keystream).place_all();
    return cards;
}

}  // namespace

Keystream::Keystream(std::string_view seed) : cipher_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
    require(cipher_ && EVP_EncryptInit_ex(cipher_.get(), chacha20(), nullptr, sha256(seed).data(), nullptr) == 1);
}

void Keystream::restart(ShoeNumber shoe, Shuffle purpose) {
    // OpenSSL takes the 32-bit block counter and the 96-bit nonce as one little-endian string.
    std::array<unsigned char, 16> counter_and_nonce{};
    for (std::size_t byte = 0; byte < 8; ++byte) {
        counter_and_nonce[4 + byte] = static_cast<unsigned char>(static_cast<std::uint64_t>(shoe) >> (8 * byte));
    }
    counter_and_nonce[12] = purpose == Shuffle::refill ? 1 : 0;  // adds 2^64
    require(EVP_EncryptInit_ex(cipher_.get(), nullptr, nullptr, nullptr, counter_and_nonce.data()) == 1);
}

std::span<const unsigned char> Keystream::read(std::size_t cards) {
    static constexpr std::array<unsigned char, most_at_once> zeros{};
    const std::size_t size = std::min(most_at_once, (2 * cards / chacha_block + 1) * chacha_block);
    int written = 0;
    require(EVP_EncryptUpdate(cipher_.get(), bytes_.data(), &written, zeros.data(), static_cast<int>(size)) == 1);
    return std::span(bytes_).first(size);
}

std::vector<Card> ordered_cards(int decks) {
    std::vector<Card> cards;
    cards.reserve(static_cast<std::size_t>(decks) * deck_size);
    for (int deck = 0; deck < decks; ++deck) {
        for (int suit = 0; suit < suit_count; ++suit) {
            for (int rank = 1; rank <= rank_count; ++rank)
                cards.emplace_back(static_cast<Rank>(rank), static_cast<Suit>(suit));
        }
    }
    return cards;
}

std::vector<Card> pick_cards(std::span<const CardPattern> patterns, int decks) {
    std::vector<Card> left = ordered_cards(decks);
    std::vector<Card> picked;
    for (const CardPattern& pattern : patterns) {
        const auto match = std::ranges::find_if(left, [&](Card card) { return pattern.matches(card); });
        if (match == left.end()) {
            throw Error(fmt::format("more copies of {} than a shoe of {} holds",
                                    pattern.suit ? name(Card(pattern.rank, *pattern.suit)) : label(pattern.rank),
                                    count_of(decks, "deck")));
        }
        picked.push_back(*match);
        left.erase(match);
    }
    return picked;
}

std::vector<Card> shoe_order(const Setup& setup, ShoeNumber number) {
    const std::span<const Card> stacked = number == 1 ? std::span(setup.stacked) : std::span<const Card>();
    std::vector<Card> cards = shuffled_without(setup, stacked, number, Shuffle::new_shoe);
    cards.insert(cards.begin(), stacked.begin(), stacked.end());
    return cards;
}

std::vector<Card> refill_order(const Setup& setup, ShoeNumber number, std::span<const Card> on_table) {
    return shuffled_without(setup, on_table, number, Shuffle::refill);
}

}  // namespace blackjack
