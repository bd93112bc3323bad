// Ways of playing that the walk takes for one, because the rules do, but that programs are known to tell apart.
#pragma once

#include <vector>

#include "engine/conformance/walk.hpp"

namespace blackjack {

/// For each number of split hands, each of them standing, doubling or busting. Some lines may be barred by the rules.
std::vector<PlayersLine> split_combinations(const Rules& rules);

/// Every three cards that make 21, since many houses pay a bonus for 7-7-7 or 6-7-8.
std::vector<PlayersLine> three_card_21s();

}  // namespace blackjack
