// A seed's shoes, each shuffled only as far as it is dealt: a round off a new shoe needs six cards of hundreds.
#pragma once

#include "engine/dealing/shuffle.hpp"
#include "engine/simulation/shoe_batch.hpp"

namespace blackjack {

class LazyShoe {
public:
    explicit LazyShoe(std::string_view seed) : cipher_(shuffle_key(seed)) {}

    /// Takes the next shoe, which has these cards.
    void shuffle(std::span<const Card> ordered) {
        if (lane_of(++number_) == 0) cipher_.fill(static_cast<std::uint64_t>(number_), {&first_blocks_, 1});
        cards_.assign(ordered.begin(), ordered.end());
        block_ = first_blocks_[lane_of(number_)];
        dealt_ = words_taken_ = 0;
        is_refilled_ = false;
    }

    /// It must not be empty.
    Card draw() {
        for (std::span rest = std::span(cards_).subspan(dealt_); !is_refilled_ && rest.data() == &cards_[dealt_];)
            place_top_card(rest, next_word());
        return cards_[dealt_++];
    }

    /// These come after the cards that have been dealt.
    void refill(std::span<const Card> order) {
        cards_.insert(cards_.end(), order.begin(), order.end());
        is_refilled_ = true;
    }

    ShoeNumber number() const { return number_; }
    bool is_empty() const { return dealt_ == cards_.size(); }
    bool is_refilled() const { return is_refilled_; }
    std::span<const Card> dealt() const { return std::span(cards_).first(dealt_); }

private:
    static constexpr std::size_t words_in_a_block = 2 * std::tuple_size_v<ChaChaLanes::Block>;

    static std::size_t lane_of(ShoeNumber shoe) { return static_cast<std::size_t>(shoe - 1) % ChaChaLanes::lanes; }

    [[gnu::noinline]] void take_next_block() {
        ChaChaLanes::Blocks blocks;
        cipher_.fill(static_cast<std::uint64_t>(number_), {&blocks, 1}, words_taken_ / words_in_a_block);
        block_ = blocks[0];
    }

    std::uint32_t next_word() {
        const std::size_t place = words_taken_ % words_in_a_block;
        if (place == 0 && words_taken_ > 0) take_next_block();
        ++words_taken_;
        return (block_[place / 2] >> (place % 2 * 16)) % shuffle_word_range;
    }

    std::vector<Card> cards_;
    std::size_t dealt_ = 0;
    std::size_t words_taken_ = 0;
    ShoeNumber number_ = 0;
    bool is_refilled_ = false;
    ChaChaLanes::Block block_{};
    ChaChaLanes cipher_;
    ChaChaLanes::Blocks first_blocks_{};  ///< Of this shoe's stream and its neighbours', which are made together.
};

}  // namespace blackjack
