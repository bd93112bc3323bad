#include "blackjack/shoe.hpp"

#include <tuple>

namespace blackjack {

bool Shoe::operator==(const Shoe& other) const {
    const bool same_order = order && other.order ? *order == *other.order : order == other.order;
    return same_order &&
           std::tie(number, dealt, refilled, client_seed, disclosed, shown) ==
               std::tie(other.number, other.dealt, other.refilled, other.client_seed, other.disclosed, other.shown);
}

CardCounts CardCounts::of_decks(int decks) {
    CardCounts counts;
    for (int rank = 1; rank <= rank_count; ++rank) counts.add(points(static_cast<Rank>(rank)), decks * suit_count);
    return counts;
}

}  // namespace blackjack
