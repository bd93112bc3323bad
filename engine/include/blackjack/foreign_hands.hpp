// Judges a round that another program recorded, where there is no seed, by playing its cards through the rules.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "blackjack/action.hpp"
#include "blackjack/event.hpp"

namespace blackjack {

/// What a record says of one hand, or of a whole box.
struct ClaimedResult {
    Outcome outcome = Outcome::push;
    std::optional<Reason> reason{};  ///< Where its word for the outcome gives one: "bust".
};

/// One box's share of a round.
struct ForeignHand {
    std::vector<std::vector<CardPattern>> player;  ///< One hand, or several in order of play after a split.
    std::vector<CardPattern> dealer;               ///< The up card first.
    std::vector<Action> actions;                   ///< Worked out from the cards where they are left out.
    std::vector<ClaimedResult> outcomes;           ///< None, one for each hand, or one for the whole box.
    BoxNumber box = 1;
    std::vector<Reason> reasons{};  ///< Likewise.
    std::optional<double> stake{};  ///< The first, in any unit.
    std::optional<double> net{};    ///< Insurance included. Without a stake, only its sign is checked.
};

struct ForeignFault {
    std::size_t record = 0;  ///< The index of the box that it is about; the first, if it is the dealer's.
    std::string message;
    std::string rule{};        ///< A key and its value, or else a few words.
    bool is_harmless = false;  ///< It came after the bet was decided, so it can change no result.
};

/// What the rules do not allow in a round. Its boxes are in rising order, and those that are not given were empty.
/// Past a fault that leaves the result unknown, no more is found.
std::vector<ForeignFault> find_faults(const Rules& rules, std::span<const ForeignHand> round);

}  // namespace blackjack
