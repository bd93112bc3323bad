// Judges a round that another program recorded, where there is no seed, by playing its cards through the rules.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "blackjack/action.hpp"
#include "blackjack/event.hpp"

namespace blackjack {

/// One box's share of a round.
struct ForeignHand {
    std::vector<std::vector<CardPattern>> player;  ///< One hand, or several in order of play after a split.
    std::vector<CardPattern> dealer;               ///< The up card first.
    std::vector<Action> actions;                   ///< Worked out from the cards where they are left out.
    std::vector<Outcome> outcomes;                 ///< One for each hand, or one for the whole box.
    BoxNumber box = 1;
};

struct ForeignFault {
    std::size_t record = 0;  ///< The index of the box that it is about; the first, if it is the dealer's.
    std::string message;
};

/// The first thing about a round that the rules do not allow, if any. Its boxes are in rising order, and those that
/// are not given were empty.
std::optional<ForeignFault> find_fault(const Rules& rules, std::span<const ForeignHand> round);

}  // namespace blackjack
