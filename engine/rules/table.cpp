#include "blackjack/table.hpp"
#include "blackjack/event.hpp"
#include <tuple>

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

[[gnu::flatten]] bool operator==(const Event& left, const Event& right) {
    const auto plain_fields = [](const Event& event) {
        return std::tie(event.seq, event.round, event.kind, event.seat, event.hand, event.card, event.face_down,
                        event.shoe, event.refill, event.stake, event.at, event.outcome, event.reason, event.net,
                        event.box, event.stakes, event.client_seed, event.secret);
    };
    const bool same_setup = left.setup && right.setup ? *left.setup == *right.setup : left.setup == right.setup;
    return same_setup && plain_fields(left) == plain_fields(right);
}

}  // namespace blackjack
