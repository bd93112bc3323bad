#include "engine/dealing/shuffle.hpp"

namespace blackjack {
namespace {

std::uint32_t first_word(std::span<const unsigned char> bytes) {
    return bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8U;
}

std::vector<Card> shuffled_without(const Setup& setup, std::span<const Card> taken, ShoeNumber number,
                                   Shuffle purpose) {
    std::vector<Card> cards = ordered_cards(setup.rules.decks);
    for (const Card card : taken) {
        if (const auto first = std::ranges::find(cards, card); first != cards.end()) cards.erase(first);
    }
    Keystream keystream(setup.seed);
    keystream.restart(number, purpose);
    shuffle_cards(cards, keystream);
    return cards;
}

}  // namespace

void Keystream::restart(ShoeNumber shoe, Shuffle purpose) {
    ChaCha20::Nonce nonce{};  // little-endian
    for (std::size_t byte = 0; byte < 8; ++byte)
        nonce[byte] = static_cast<unsigned char>(static_cast<std::uint64_t>(shoe) >> (8 * byte));
    nonce[8] = purpose == Shuffle::refill ? 1 : 0;  // adds 2^64
    cipher_.restart(nonce);
}

std::span<const unsigned char> Keystream::read(std::size_t cards) {
    const std::size_t blocks = 2 * cards / ChaCha20::block_size + 1;
    const auto bytes = std::span(bytes_).first(std::min(bytes_.size(), blocks * ChaCha20::block_size));
    cipher_.fill(bytes);
    return bytes;
}

std::uint32_t word_of_stream(std::string_view seed, std::size_t place) {
    // A move asks for its words one by one, and twice over: to make each event, and to follow it.
    thread_local std::string last_seed;
    thread_local std::vector<unsigned char> bytes;
    if (seed != last_seed || 2 * place >= bytes.size()) {
        Keystream keystream(seed);
        keystream.restart(0, Shuffle::new_shoe);
        bytes.clear();
        while (2 * place >= bytes.size()) std::ranges::copy(keystream.read(place), std::back_inserter(bytes));
        last_seed = seed;
    }
    return first_word(std::span(bytes).subspan(2 * place));
}

void shuffle_cards(std::span<Card> cards, Keystream& keystream) {
    while (!cards.empty()) {
        for (auto bytes = keystream.read(cards.size()); !bytes.empty() && !cards.empty(); bytes = bytes.subspan(2))
            place_top_card(cards, first_word(bytes));
    }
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
