#include "engine/simulation/shoe_batch.hpp"

#include <cstring>

#include <blackjack/play_rules.hpp>

#include "engine/dealing/shuffle.hpp"

namespace blackjack {
namespace {

constexpr std::size_t pairs_in_a_block = std::tuple_size_v<ChaChaLanes::Block>;
constexpr std::size_t tens_after_the_end = 192;  // more than seven boxes can take, splitting and hitting them all

/// Hardly any last round takes more, and the engine plays those.
std::size_t cards_to_shuffle(const Rules& rules) {
    const int last_round = rules.opponent == Opponent::rival ? 10 : 6 + 3 * rules.boxes + 2 * rules.max_hands;
    return std::min(cut_position(rules) + static_cast<std::size_t>(last_round),
                    static_cast<std::size_t>(rules.decks) * deck_size);
}

}  // namespace

std::size_t cards_before_the_cut(const Rules& rules) { return std::max<std::size_t>(cut_position(rules), 1); }

ShoeBatch::ShoeBatch(const Setup& setup, const std::optional<Counting>& counting)
    : cipher_(shuffle_key(setup.seed)),
      counting_(counting),
      word_pairs_((cards_to_shuffle(setup.rules) + 1) / 2),
      keystream_((word_pairs_ + pairs_in_a_block - 1) / pairs_in_a_block) {
    for (const Card card : ordered_cards(setup.rules.decks)) ordered_.push_back(static_cast<Points>(card.points()));
    for (BatchShoe& shoe : shoes_) {
        shoe.cards.assign(ordered_.size() + tens_after_the_end, Points{ten_points});
        if (counting_) shoe.running.assign(shoe.cards.size(), counting_->start);
    }
}

std::span<BatchShoe, ShoeBatch::size> ShoeBatch::shuffle(ShoeNumber first) {
    for (std::size_t index = 0; index < size; ++index) {
        const std::size_t lane = index % ChaChaLanes::lanes;
        if (lane == 0) cipher_.fill(static_cast<std::uint64_t>(first) + index, keystream_);
        shuffle_top(shoes_[index], lane);
        if (counting_) count_top(shoes_[index]);
    }
    return shoes_;
}

void ShoeBatch::shuffle_top(BatchShoe& shoe, std::size_t lane) const {
    std::memcpy(shoe.cards.data(), ordered_.data(), ordered_.size());
    std::span unplaced(shoe.cards.data(), ordered_.size());
    std::size_t pairs_left = word_pairs_;
    for (const ChaChaLanes::Blocks& blocks : keystream_) {
        const auto pairs = std::span(blocks[lane]).first(std::min(pairs_left, pairs_in_a_block));
        for (const std::uint32_t two_words : pairs) {
            place_top_card(unplaced, two_words % shuffle_word_range);
            place_top_card(unplaced, two_words / shuffle_word_range);
        }
        pairs_left -= pairs.size();
    }
    shoe.shuffled = ordered_.size() - unplaced.size();
    shoe.dealt = 0;
}

void ShoeBatch::count_top(BatchShoe& shoe) const {
    const Counting counting = *counting_;
    RunningCount running = counting.start;
    RunningCount* after = shoe.running.data();
#pragma GCC unroll 8
    for (const Points card : std::span(shoe.cards).first(shoe.shuffled))
        *++after = running = running + counting.tag(number(card));
}

}  // namespace blackjack
