#pragma once

#include "blackjack/record.hpp"
#include <blackjack/json.hpp>

namespace blackjack {

inline Json tally_json(const Tally& tally) {
    return {{"rounds", tally.rounds()},
            {"wins", tally.wins},
            {"losses", tally.losses},
            {"pushes", tally.pushes},
            {"net", tally.net.hundredths}};
}

}  // namespace blackjack
