// What the solvers share: a position as a key, and the average over the next card.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <unordered_map>

#include "blackjack/hand.hpp"
#include "blackjack/player_view.hpp"
#include "blackjack/shoe.hpp"

namespace blackjack {

/// All that the value of hitting or standing depends on.
struct Position {
    Unseen unseen;
    Total player;
    Total opponent;
    std::uint8_t cards = 0;  ///< The player's. They are counted only where there are Charlies.

    bool operator==(const Position&) const = default;
};

inline Position position_of(const PlayerView& view) {
    const auto cards = static_cast<std::uint8_t>(view.rules.charlie > 0 ? view.hand().size() : 0);
    return {view.unseen, view.hand().total(), view.dealer.total(), cards};
}

struct PositionHash {
    std::size_t operator()(const Position& position) const noexcept {
        auto hash = static_cast<std::uint64_t>(position.player.value()) * 32 +
                    static_cast<std::uint64_t>(position.opponent.value());
        for (const auto word : std::bit_cast<std::array<std::uint64_t, 3>>(position.unseen)) {
            hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 32);  // Fibonacci hashing
        }
        return hash;
    }
};

template <typename Value>
using PositionMap = std::unordered_map<Position, Value, PositionHash>;

/// Any card of this value: suits never matter to the odds.
constexpr Card card_worth(int points) { return {static_cast<Rank>(points), Suit::spades}; }

/// Calls `visit(points, chance, what is then unseen)` for each value that the next face-up card can have.
template <typename Visit>
void for_each_draw(const Unseen& unseen, bool hole_hidden, Visit visit) {
    const CardCounts& source = unseen.source(hole_hidden);
    for (int points = ace_points; points <= ten_points; ++points) {
        if (source[points] == 0) continue;
        visit(points, static_cast<double>(source[points]) / source.size(), unseen.after(points, hole_hidden));
    }
}

/// The average of `value(points, what is then unseen)` over the next face-up card.
template <typename Value>
double average_over_draws(const Unseen& unseen, bool hole_hidden, Value value) {
    double sum = 0;
    for_each_draw(unseen, hole_hidden,
                  [&](int points, double chance, const Unseen& rest) { sum += chance * value(points, rest); });
    return sum;
}

}  // namespace blackjack
