// Why one action is worth more than another for the cards seen.
#pragma once

#include <optional>

#include "engine/analysis/odds/solver.hpp"

namespace blackjack {

/// A value of card that the shoe has more or less of than usual.
struct Sway {
    int points = 0;
    double share = 0;        ///< Of the unseen cards.
    double usual_share = 0;  ///< Off a full shoe, with the same hand and up card.

    bool operator==(const Sway&) const = default;
};

/// The one that does most to make `better` so. Nothing if it is better off a full shoe too.
std::optional<Sway> sway_towards(Action better, Action worse, const PlayerView& view, Solver& solver);

}  // namespace blackjack
