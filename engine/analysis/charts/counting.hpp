// The Hi-Lo count.
#pragma once

#include "blackjack/shoe.hpp"

namespace blackjack {

/// How a card of this value moves the count.
constexpr int hi_lo_tag(int points) {
    if (points == ace_points || points == ten_points) return -1;
    return points <= 6 ? 1 : 0;
}

/// A whole shoe counts zero, so the cards seen count the opposite of the rest.
inline int running_count(const Unseen& unseen) {
    int count = 0;
    for (int points = ace_points; points <= ten_points; ++points) count -= hi_lo_tag(points) * unseen.shoe[points];
    return count;
}

/// For each deck that is unseen.
constexpr double true_count(int running, int cards_unseen) {
    return static_cast<double>(running * deck_size) / std::max(cards_unseen, 1);
}

}  // namespace blackjack
