// Playing cards and how they are written.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace blackjack {

enum class Rank : std::uint8_t { ace = 1, two, three, four, five, six, seven, eight, nine, ten, jack, queen, king };
enum class Suit : std::uint8_t { spades, hearts, diamonds, clubs };

inline constexpr int rank_count = 13;
inline constexpr int suit_count = 4;
inline constexpr int deck_size = rank_count * suit_count;
inline constexpr int ace_points = 1;
inline constexpr int ten_points = 10;

/// What a rank counts, with an ace as 1.
constexpr int points(Rank rank) { return std::min(static_cast<int>(rank), ten_points); }

class Card {
public:
    constexpr Card() = default;
    constexpr Card(Rank rank, Suit suit)
        : code_(static_cast<Code>(static_cast<unsigned>(suit) << 4U | static_cast<unsigned>(rank))) {}

    constexpr Rank rank() const { return static_cast<Rank>(static_cast<unsigned>(code_) & 15U); }
    constexpr Suit suit() const { return static_cast<Suit>(static_cast<unsigned>(code_) >> 4U); }
    constexpr int points() const { return blackjack::points(rank()); }
    constexpr bool operator==(const Card&) const = default;

private:
    enum class Code : std::uint8_t { ace_of_spades = 1 };  // not a char, which would alias everything in hot loops
    Code code_ = Code::ace_of_spades;
};

/// A card as a person may name it: the suit can be left open.
struct CardPattern {
    Rank rank = Rank::ace;
    std::optional<Suit> suit;

    constexpr bool matches(Card card) const { return card.rank() == rank && (!suit || card.suit() == *suit); }
};

/// The stored form: rank then suit, as in "AS" and "TD".
std::string_view name(Card card);

/// Reads exactly the stored form.
std::optional<Card> card_from_name(std::string_view text);

/// Reads cards as people type them: "as 10♥, K". Throws Error for anything else.
std::vector<CardPattern> parse_cards(std::string_view text);

}  // namespace blackjack
