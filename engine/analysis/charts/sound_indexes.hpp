// An index that was published for one game can lose money in another.
#pragma once

#include "engine/analysis/charts/plan.hpp"

namespace blackjack {

/// Moves each index of a Hi-Lo plan as little as it takes for it to leave the chart only at counts where that gains
/// under these rules, and drops one that seldom or never would. The opponent must be a dealer.
Plan with_sound_indexes(Plan hi_lo, const Rules& rules);

}  // namespace blackjack
