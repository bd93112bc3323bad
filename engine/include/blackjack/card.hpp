// Playing cards and how they are written.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
#include <array>
#include <cstddef>
#include <initializer_list>
#include "blackjack/card.hpp"
#include "blackjack/fixed_list.hpp"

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

// A list held in place, so that copying a table of one box allocates nothing.

/// Holds up to `Capacity` items and ignores any more, which only a damaged record can offer.
template <typename Item, std::uint8_t Capacity>
class FixedList {
public:
    constexpr void push_back(const Item& item) {
        if (size_ < Capacity) items_[size_++] = item;
    }
    constexpr void insert(std::size_t index, const Item& item) {
        if (size_ == Capacity) return;
        for (std::size_t place = size_++; place > index; --place) items_[place] = items_[place - 1];
        items_[index] = item;
    }

    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr Item& operator[](std::size_t index) { return items_[index]; }
    constexpr const Item& operator[](std::size_t index) const { return items_[index]; }
    constexpr const Item* begin() const { return items_.data(); }
    constexpr const Item* end() const { return items_.data() + size_; }

    constexpr bool operator==(const FixedList& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    std::array<Item, Capacity> items_{};
    std::uint8_t size_ = 0;
};

// A hand of cards and what it counts.

inline constexpr int best_total = 21;

/// A running count, in which one ace is 11 while that keeps it within 21.
class Total {
public:
    constexpr Total plus(int points) const {
        Total sum = *this;
        sum.hard_ = static_cast<std::uint8_t>(hard_ + points);
        sum.has_ace_ = has_ace_ || points == ace_points;
        return sum;
    }

    /// The count with every ace as 1.
    constexpr int hard() const { return hard_; }
    constexpr bool soft() const { return has_ace_ && hard_ + ace_bonus <= best_total; }
    constexpr int value() const { return hard_ + (soft() ? ace_bonus : 0); }
    constexpr bool bust() const { return hard_ > best_total; }
    constexpr bool operator==(const Total& other) const { return hard_ == other.hard_ && soft() == other.soft(); }

private:
    static constexpr int ace_bonus = 10;
    std::uint8_t hard_ = 0;
    bool has_ace_ = false;
};

class Hand {
public:
    constexpr Hand() = default;
    constexpr Hand(std::initializer_list<Card> cards) {
        for (const Card card : cards) add(card);
    }

    constexpr void add(Card card) {
        if (cards_.size() == most_cards) return;
        cards_.push_back(card);
        total_ = total_.plus(card.points());
    }

    constexpr Total total() const { return total_; }
    constexpr bool is_pair() const { return size() == 2 && cards_[0].points() == cards_[1].points(); }
    constexpr bool is_two_card_21() const { return size() == 2 && total_.value() == best_total; }

    constexpr std::size_t size() const { return cards_.size(); }
    constexpr bool empty() const { return cards_.empty(); }
    constexpr Card operator[](std::size_t index) const { return cards_[index]; }
    constexpr const Card* begin() const { return cards_.begin(); }
    constexpr const Card* end() const { return cards_.end(); }
    constexpr bool operator==(const Hand&) const = default;

private:
    static constexpr std::uint8_t most_cards = best_total + 1;  // twenty-one aces and the card that busts them
    FixedList<Card, most_cards> cards_;
    Total total_;
};

}  // namespace blackjack
