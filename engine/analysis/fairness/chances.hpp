// What a hidden card may be, for somebody who knows what has been dealt but not the order of the shoe.
#pragma once

#include "blackjack/game.hpp"
#include "engine/statistics/wager.hpp"

namespace blackjack {

ByPoints chances_in(const CardCounts& cards);

/// The next card out of the shoe, for one who knows the hole card too.
ByPoints chances_of_next_card(const State& state);

/// Whether a second card of this value gives the dealer a natural.
bool makes_natural(const State& state, int points);

/// For the player, before the dealer has looked or drawn.
double chance_of_natural(const State& state);

/// These two are for the player, once the dealer is known to have no natural.
ByPoints players_chances_of_hole_card(const State& state);
ByPoints players_chances_of_next_card(const State& state);

}  // namespace blackjack
