// Several shoes at once, with only the cards' values, and shuffled only as deep as they are likely to be dealt.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/analysis/charts/counting.hpp"
#include "engine/shoe/chacha_lanes.hpp"

namespace blackjack {

/// A card's value, from 1 to 10. It is not a char, which would alias everything in hot loops.
enum class Points : std::uint8_t {};

constexpr int number(Points points) { return static_cast<int>(points); }

/// A round starts while fewer than this have been dealt.
std::size_t cards_before_the_cut(const Rules& rules);

struct BatchShoe {
    /// Tens follow the last card, so that a round which runs out of cards still comes to an end.
    std::vector<Points> cards;
    std::size_t shuffled = 0;           ///< So many at the top are the real shoe's.
    std::vector<RunningCount> running;  ///< Before each card, if cards are counted.
    std::size_t dealt = 0;
};

class ShoeBatch {
public:
    static constexpr std::size_t size = 2 * ChaChaLanes::lanes;

    ShoeBatch(const Setup& setup, const std::optional<Counting>& counting);

    /// Shoe `first` and those after it, with none of their cards dealt or stacked.
    std::span<BatchShoe, size> shuffle(ShoeNumber first);

private:
    void shuffle_top(BatchShoe& shoe, std::size_t lane) const;
    void count_top(BatchShoe& shoe) const;

    ChaChaLanes cipher_;
    std::optional<Counting> counting_;
    std::vector<Points> ordered_;
    std::size_t word_pairs_;
    std::vector<ChaChaLanes::Blocks> keystream_;
    std::array<BatchShoe, size> shoes_;
};

}  // namespace blackjack
