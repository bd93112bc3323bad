#include "blackjack/table.hpp"

namespace blackjack {

Hand Table::dealer_showing() const { return hole_hidden && !dealer.empty() ? Hand{dealer[0]} : dealer; }

Money BoxView::net() const {
    Money sum = insurance_result ? insurance_result->net : Money{};
    for (const PlayerHand& hand : hands) {
        if (hand.result) sum += hand.result->net;
    }
    return sum;
}

Money Table::net() const {
    Money sum;
    for (const BoxView each : staked_boxes()) sum += each.net();
    return sum;
}

Money Table::total_stake() const {
    Money sum;
    for (const BoxView each : staked_boxes()) sum += each.stake;
    return sum;
}

}  // namespace blackjack
