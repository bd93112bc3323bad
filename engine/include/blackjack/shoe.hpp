// The shoe as it really lies, and as a player who counts cards knows it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "blackjack/event.hpp"

namespace blackjack {

struct Shoe {
    ShoeNumber number = 0;
    std::shared_ptr<const std::vector<Card>> order{};  ///< Shared, so that states are cheap to copy.
    std::size_t dealt = 0;
    bool refilled = false;
    std::string client_seed{};  ///< The rest is for fair games.
    bool disclosed = false;
    /// Without the shoe's secret, `order` begins with this many cards that a record shows, and the rest means nothing.
    std::optional<std::size_t> shown{};

    bool empty() const { return !order || dealt >= order->size(); }
    /// Whether `order` is the one that a seed or a secret gives.
    bool is_known() const { return order && !shown; }
    std::optional<Card> next_card() const {
        if (empty() || (shown && dealt >= *shown)) return std::nullopt;
        return (*order)[dealt];
    }
    bool operator==(const Shoe& other) const;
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

    /// Where the next face-up card comes from.
    const CardCounts& source(bool hole_hidden) const { return only_hole_left(hole_hidden) ? discards : shoe; }
    /// What is left once a card of this value has been shown.
    Unseen after(int points, bool hole_hidden) const {
        Unseen rest = *this;
        (only_hole_left(hole_hidden) ? rest.discards : rest.shoe).remove(points);
        return rest.shoe.size() == 0 ? Unseen{.shoe = discards} : rest;
    }

    bool operator==(const Unseen&) const = default;

private:
    bool only_hole_left(bool hole_hidden) const { return hole_hidden && shoe.size() == 1; }
};

}  // namespace blackjack
