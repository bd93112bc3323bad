// Judges a round that another program recorded, where there is no seed, by playing its cards through the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "blackjack/action.hpp"
#include "blackjack/event.hpp"

namespace blackjack {

struct ForeignHand {
    std::vector<std::vector<CardPattern>> player;  ///< One hand, or several in order of play after a split.
    std::vector<CardPattern> dealer;               ///< The up card first.
    std::vector<Action> actions;                   ///< Worked out from the cards where they are left out.
    std::vector<Outcome> outcomes;                 ///< One for each hand, or one for the whole round.
};

/// The first thing about the round that the rules do not allow, if any.
std::optional<std::string> find_fault(const Rules& rules, const ForeignHand& hand);

}  // namespace blackjack
