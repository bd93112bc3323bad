// What a simulation's totals mean to a player, as `simulate` and `plan` both show it.
#pragma once

#include "cli/commands.hpp"

namespace blackjack {

/// "  SCORE          18.1"
std::string figure_line(std::string_view label, std::string_view text);

/// "(95%: 10 to 20)"
std::string interval_text(const Estimate& estimate, const std::function<std::string(double)>& text);

/// SCORE, N0 and the risks of ruin, as far as the rounds can give them.
std::vector<std::string> prospect_lines(const Totals& totals, const BetRamp& bets, const SimulateFlags& flags);

}  // namespace blackjack
