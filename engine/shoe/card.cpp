#include "blackjack/card.hpp"

#include <array>

#include <blackjack/text.hpp>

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

}  // namespace blackjack
