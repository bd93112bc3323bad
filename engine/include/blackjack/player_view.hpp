// What the player knows. Hints, bots and grades get this type, which has no hole card or seed to leak.
#pragma once

#include <blackjack/game.hpp>

namespace blackjack {

/// `stake` and `hands` are those of the box whose turn it is, or else of the first with a stake.
struct PlayerView {
    Rules rules{};
    Money stake{};
    PlayerHands hands{};
    std::size_t active = 0;  ///< The index in `hands` of the hand to play.
    Hand dealer{};           ///< Only the cards that lie face up.
    ActionSet legal{};       ///< Empty unless the player has a choice to make.
    Unseen unseen{};
    BoxNumber box = 1;
    std::vector<TableBox> boxes{};   ///< All that have a stake, this one too.
    bool new_shoe_is_due = false;    ///< Between rounds: the next one starts with a shuffle.
    bool shoe_is_refilled = false;   ///< It ran out in this round, and the discards were shuffled in.
    std::optional<Money> balance{};  ///< If there is a bankroll. What is staked comes off it only once it is lost.

    /// The hand to play.
    const Hand& hand() const { return hands[active].cards; }
    bool operator==(const PlayerView&) const = default;
};

PlayerView player_view(const State& state);

/// The event as the player may see it: a face-down card is left out, and so is a setup that holds a seed.
Event as_player_sees(Event event);

}  // namespace blackjack
