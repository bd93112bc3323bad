#pragma once

#include <string>
#include <vector>

#include "blackjack/rules.hpp"

namespace blackjack {

/// Whole sentences, for somebody who knows blackjack but not our keys.
std::vector<std::string> rules_in_words(const Rules& rules);

}  // namespace blackjack
