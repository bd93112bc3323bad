#include "engine/dealing/shuffle.hpp"
#include <algorithm>
#include <array>
#include <fmt/format.h>
#include "blackjack/error.hpp"
#include <blackjack/text.hpp>
#include "blackjack/shoe.hpp"
#include <tuple>

namespace blackjack {
namespace {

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

void shuffle_cards(std::span<Card> cards, Keystream& keystream) {
    while (!cards.empty()) {
        for (auto bytes = keystream.read(cards.size()); !bytes.empty() && !cards.empty(); bytes = bytes.subspan(2))
            place_top_card(cards, bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8U);
    }
}

std::vector<Card> ordered_cards(int decks) {
    static constexpr auto deck = [] {
        std::array<Card, deck_size> cards;
        auto* next = cards.begin();
        for (int suit = 0; suit < suit_count; ++suit) {
            for (int rank = 1; rank <= rank_count; ++rank)
                *next++ = Card(static_cast<Rank>(rank), static_cast<Suit>(suit));
        }
        return cards;
    }();
    std::vector<Card> cards;
    cards.reserve(static_cast<std::size_t>(decks) * deck_size);
    for (int copy = 0; copy < decks; ++copy) cards.insert(cards.end(), deck.begin(), deck.end());
    return cards;
}

std::vector<Card> pick_cards(std::span<const CardPattern> patterns, int decks) {
    std::vector<Card> left = ordered_cards(decks);
    std::vector<Card> picked;
    for (const CardPattern& pattern : patterns) {
        const auto match = std::ranges::find_if(left, [&](Card card) { return pattern.matches(card); });
        if (match == left.end()) {
            const std::string_view card = name(Card(pattern.rank, pattern.suit.value_or(Suit::spades)));
            throw Error(fmt::format("more copies of {} than a shoe of {} holds",
                                    pattern.suit ? card : card.substr(0, 1), count_of(decks, "deck")));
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

bool Shoe::operator==(const Shoe& other) const {
    const bool same_order = order && other.order ? *order == *other.order : order == other.order;
    return same_order &&
           std::tie(number, dealt, refilled, client_seed, disclosed, shown) ==
               std::tie(other.number, other.dealt, other.refilled, other.client_seed, other.disclosed, other.shown);
}

CardCounts CardCounts::of_decks(int decks) {
    CardCounts counts;
    for (int rank = 1; rank <= rank_count; ++rank) counts.add(points(static_cast<Rank>(rank)), decks * suit_count);
    return counts;
}

}  // namespace blackjack
