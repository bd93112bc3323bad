#include "store/games/secret_audit.hpp"

#include "engine/dealing/secrets.hpp"

namespace blackjack {

bool SecretAudit::check_next(const std::optional<HouseSecret>& secret) {
    constexpr MoveNumber short_walk = 64;
    ++moves_since_;
    if (!secret || moves_since_ > last_secret) return false;
    if (moves_since_ > short_walk && long_walks_left_ == 0) return false;
    if (moves_since_ > short_walk) --long_walks_left_;

    const MoveNumber fewest = count_is_lost_ ? 1 : moves_since_;
    const MoveNumber most = moves_since_ + (count_is_lost_ ? short_walk : 0);
    HouseSecret earlier = earlier_secret(*secret, fewest);
    for (MoveNumber steps = fewest; steps < most && earlier != proved_; ++steps) earlier = earlier_secret(earlier, 1);
    if (earlier != proved_) return false;
    proved_ = *secret;
    moves_since_ = 0;
    count_is_lost_ = false;
    return true;
}

}  // namespace blackjack
