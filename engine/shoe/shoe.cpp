#include "blackjack/shoe.hpp"

namespace blackjack {

bool Shoe::operator==(const Shoe& other) const {
    const bool same_order = order && other.order ? *order == *other.order : order == other.order;
    return number == other.number && dealt == other.dealt && refilled == other.refilled && same_order;
}

CardCounts CardCounts::of_decks(int decks) {
    CardCounts counts;
    for (int rank = 1; rank <= rank_count; ++rank) counts.add(points(static_cast<Rank>(rank)), decks * suit_count);
    return counts;
}

}  // namespace blackjack
