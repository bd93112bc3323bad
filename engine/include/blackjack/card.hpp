// Cards, hands, and the cards that a player has not seen.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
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

/// Deck by deck, suits SHDC, ranks A to K.
std::vector<Card> ordered_cards(int decks);
/// The cards that the patterns name, each the first match among those left. Throws Error if the shoe has too few.
std::vector<Card> pick_cards(std::span<const CardPattern> patterns, int decks);

/// A list held in place, so that a copy allocates nothing. Past `Capacity`, which only a damaged record can reach, it
/// ignores new items.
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
    constexpr Hand plus(Card card) const {
        Hand longer = *this;
        longer.add(card);
        return longer;
    }

    constexpr Total total() const { return total_; }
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

/// How many cards there are of each value, from 1 (aces) to 10 (tens and court cards).
class CardCounts {
public:
    static CardCounts of_decks(int decks);

    int operator[](int points) const { return counts_[index(points)]; }
    int size() const { return size_; }

    void add(int points, int copies = 1) {
        counts_[index(points)] = static_cast<std::uint8_t>(counts_[index(points)] + copies);
        size_ = static_cast<std::uint16_t>(size_ + copies);
    }
    /// Does nothing if there is no such card.
    void remove(int points) {
        if ((*this)[points] > 0) add(points, -1);
    }

    bool operator==(const CardCounts&) const = default;

private:
    static std::size_t index(int points) { return static_cast<std::size_t>(points - 1); }
    std::array<std::uint8_t, ten_points> counts_{};
    std::uint16_t size_ = 0;
};

/// The cards that can still appear in this round, worked out from the cards shown.
struct Unseen {
    CardCounts shoe{};      ///< Not shown since the shuffle: the hole card is one of them.
    CardCounts discards{};  ///< From earlier rounds; they refill the shoe if it runs out.
    /// The tens, jacks, queens and kings that are known to be out of the shoe. They matter only to `split_by = rank`.
    std::array<std::uint8_t, 4> tens_seen{};

    /// Where the next face-up card comes from.
    const CardCounts& source(bool hole_hidden) const { return only_hole_left(hole_hidden) ? discards : shoe; }
    /// What is left once a card of this value has been shown.
    Unseen after(int points, bool hole_hidden) const {
        Unseen rest = *this;
        (only_hole_left(hole_hidden) ? rest.discards : rest.shoe).remove(points);
        return rest.shoe.size() == 0 ? Unseen{.shoe = discards, .tens_seen = tens_seen} : rest;
    }
    constexpr void note_rank(Rank rank) {
        if (points(rank) == ten_points) ++tens_seen[static_cast<std::size_t>(rank) - ten_points];
    }

    bool operator==(const Unseen&) const = default;

private:
    bool only_hole_left(bool hole_hidden) const { return hole_hidden && shoe.size() == 1; }
};

}  // namespace blackjack
