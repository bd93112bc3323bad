// Holds each move's secret to the commitment. That it leads to the secret before is not enough: a house that had heard
// the seed could change to another chain, and only the first move on that would be found.
#pragma once

#include <blackjack/event.hpp>

namespace blackjack {

class SecretAudit {
public:
    /// `moves` have been made before the first that it is given.
    SecretAudit(const HouseSecret& commitment, MoveNumber moves) : proved_(commitment), moves_since_(moves) {}

    /// Whether it is the secret of the next move.
    bool check_next(const std::optional<HouseSecret>& secret);
    /// Damage may have taken moves away or added some, so the next secret that leads to the commitment sets the count.
    void lose_count() { count_is_lost_ = true; }

private:
    HouseSecret proved_;
    MoveNumber moves_since_;
    bool count_is_lost_ = false;
    int long_walks_left_ = 4;  ///< A record of nothing but false secrets must not take the square of its length.
};

}  // namespace blackjack
