// A hand of cards and what it counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "blackjack/card.hpp"
#include "blackjack/fixed_list.hpp"

namespace blackjack {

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
