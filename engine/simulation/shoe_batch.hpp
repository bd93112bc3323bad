#pragma once

#include <blackjack/strategy.hpp>

#include "engine/dealing/crypto.hpp"

namespace blackjack {

// ChaCha20 for eight nonces at once, one in each lane of a vector. The simulator and the training tables need a few
// blocks of each of millions of streams, and OpenSSL takes longer to start a stream than to make those.

enum class Instructions : std::uint8_t { portable, avx2, avx512 };

/// Those that this processor has, with the fastest last.
std::vector<Instructions> usable_instructions();

class ChaChaLanes {
public:
    static constexpr std::size_t lanes = 8;
    /// Its bytes are those of its words, the lowest first.
    using Block = std::array<std::uint32_t, 16>;
    using Blocks = std::array<Block, lanes>;

    explicit ChaChaLanes(const Digest& key, Instructions instructions = usable_instructions().back());

    /// Blocks of the streams whose nonces are this number and the next seven: `blocks[block][lane]`.
    void fill(std::uint64_t first_nonce, std::span<Blocks> blocks, std::size_t first_block = 0) const {
        fill_(key_, first_nonce, static_cast<std::uint32_t>(first_block), blocks);
    }

    using Key = std::array<std::uint32_t, 8>;

private:
    Key key_{};
    void (*fill_)(const Key&, std::uint64_t, std::uint32_t, std::span<Blocks>);
};

// Several shoes at once, with only the cards' values, and shuffled only as deep as they are likely to be dealt.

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
