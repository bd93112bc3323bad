#include <blackjack/card.hpp>
#include <blackjack/error.hpp>
#include <blackjack/text.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

constexpr std::string_view rank_letters = "A23456789TJQK";
constexpr std::string_view suit_letters = "SHDC";
constexpr auto places_of_ranks = places_in(rank_letters);
constexpr auto places_of_suits = places_in(suit_letters);

// Each name ends in a NUL, so that it can be handed to C libraries without a copy.
constexpr auto card_names = [] {
    std::array<std::array<std::array<char, 3>, rank_count>, suit_count> names{};
    for (std::size_t suit = 0; suit < suit_count; ++suit) {
        for (std::size_t rank = 0; rank < rank_count; ++rank)
            names[suit][rank] = {rank_letters[rank], suit_letters[suit]};
    }
    return names;
}();

}  // namespace

std::string_view name(Card card) {
    return {card_names[static_cast<std::size_t>(card.suit())][static_cast<std::size_t>(card.rank()) - 1].data(), 2};
}

std::optional<Card> card_from_name(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const int rank = places_of_ranks[static_cast<unsigned char>(text[0])];
    const int suit = places_of_suits[static_cast<unsigned char>(text[1])];
    if (rank == no_place || suit == no_place) return std::nullopt;
    return Card(static_cast<Rank>(rank + 1), static_cast<Suit>(suit));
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

CardCounts CardCounts::of_decks(int decks) {
    CardCounts counts;
    for (int rank = 1; rank <= rank_count; ++rank) counts.add(points(static_cast<Rank>(rank)), decks * suit_count);
    return counts;
}

}  // namespace blackjack
