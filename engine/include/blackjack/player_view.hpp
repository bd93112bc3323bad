// What the player knows. Hints, bots and grades get this type, which has no hole card or seed to leak.
#pragma once

#include <cstddef>

#include "blackjack/game.hpp"

namespace blackjack {

struct PlayerView {
    Rules rules{};
    Money stake{};
    PlayerHands hands{};
    std::size_t active = 0;  ///< The index in `hands` of the hand to play.
    Hand dealer{};           ///< Only the cards that lie face up.
    ActionSet legal{};       ///< Empty unless the player has a choice to make.
    Unseen unseen{};

    /// The hand to play.
    const Hand& hand() const { return hands[active].cards; }
    bool operator==(const PlayerView&) const = default;
};

PlayerView player_view(const State& state);

/// The event as the player may see it: a face-down card is left out, and so is the setup, which holds the seed.
Event as_player_sees(Event event);

}  // namespace blackjack
