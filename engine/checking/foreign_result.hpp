// Holds what another program says that a box won to what the rules give.
#pragma once

#include "blackjack/table.hpp"
#include <blackjack/foreign_hands.hpp>

namespace blackjack {

/// `table` is settled, at one chip a box. The faults do not say which record they are about.
std::vector<ForeignFault> faults_of_result(const Rules& rules, const Table& table, const ForeignHand& record);

}  // namespace blackjack
