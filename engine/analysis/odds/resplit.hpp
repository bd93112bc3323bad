// Adds up the hands of a split in which the pair is split again whenever the rules allow.
//
// When hands are played by a fixed plan, the order of the cards does not matter, so all second cards can be thought
// dealt first. Each is the pair's value or another. "Another" is "any" less "the pair's", so every case reduces to
// shoes that lack a few more cards of the pair's value.
#pragma once

#include <cstddef>
#include <span>

namespace blackjack {

/// One split hand's value, times the chance that a given number of other hands' second cards made the pair again.
struct SplitHandValue {
    double any_card = 0;
    double other_card = 0;  ///< Counting only second cards that do not make the pair.
};

constexpr std::size_t pair_cards_that_matter(int resplits) { return 2 * static_cast<std::size_t>(resplits); }

/// `hands[n]` is for n such second cards, from 0 to `pair_cards_that_matter(resplits)`.
double value_of_all_hands(std::span<const SplitHandValue> hands, int resplits);

}  // namespace blackjack
