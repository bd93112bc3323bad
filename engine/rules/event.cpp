#include "blackjack/event.hpp"

#include <tuple>

namespace blackjack {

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
