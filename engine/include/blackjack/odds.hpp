// Exact odds: computed for the cards seen, never sampled or looked up.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/analysis/odds/solver.hpp"

namespace blackjack {

/// Its values are for the best play afterwards, unless a way to play is given.
std::unique_ptr<Solver> make_solver(const Rules& rules, FixedPlay play = nullptr);

/// Whether a solver can take this view. One folded from a damaged record may hold hands that no round can.
bool is_solvable(const PlayerView& view);

/// The decision that a player holding `player` would face against `opponent`'s face-up cards.
/// Where the hand has ended by rule, the only action is to stand.
PlayerView view_of_hands(const Rules& rules, const Hand& player, const Hand& opponent, const Unseen& unseen);

/// `view_of_hands` for cards named by a person, with `seen` gone from the shoe in earlier rounds.
/// Throws Error if no round can reach that position.
PlayerView view_of_named_cards(const Rules& rules, std::span<const CardPattern> player,
                               std::span<const CardPattern> opponent, std::span<const CardPattern> seen);

/// What is left once these cards have gone in earlier rounds. Throws Error if the shoe has too few.
Unseen shoe_without(const Rules& rules, std::span<const CardPattern> seen);

/// Visits every deal off this shoe, up to the order of each hand's cards, with its chance.
void for_each_deal(const Rules& rules, const Unseen& shoe,
                   const std::function<void(const PlayerView&, double chance)>& visit);

/// The value of a round off this shoe, per chip staked, with no insurance.
double round_value(const Rules& rules, const Unseen& shoe, FixedPlay play = nullptr);
/// Off a full shoe, with best play.
inline double round_value(const Rules& rules) { return round_value(rules, shoe_without(rules, {})); }

}  // namespace blackjack
