// A hand's cards, side by side or overlapping.
#pragma once

#include "panels/game_panes.hpp"

namespace blackjack::inspector {

struct Fan {
    float card_width;
    float step;  ///< From one card to the next, in card widths.

    float width(const ShownHand& hand) const {
        return card_width * (1 + step * static_cast<float>(std::max<std::size_t>(hand.cards.size(), 2) - 1));
    }
};

/// Cards first overlap, and shrink only when their corners would be covered.
Fan tightened(Fan fan, const std::function<bool(Fan)>& fits);

void draw_fan(Box seat, const ShownHand& hand, Fan fan, const Move& move);
/// Under each of a split's hands, so that two never read as one. It leaves a gap at its sides.
void draw_hand_plate(Box seat, const ShownHand& hand);
/// Makes a card answer to the mouse, if there is a `move`.
void touch_card(Box box, const ShownCard& card, const Move& move);

/// The boxes of a table of several, in an arc, with the first on the right as at a real one.
void draw_boxes(Box room, const ShownTable& table, const Move& move);

}  // namespace blackjack::inspector
