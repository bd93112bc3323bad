// Playing cards, drawn as shapes so that they are sharp at any size.
#pragma once

#include "inspector/draw/box.hpp"
#include "inspector/model/shown.hpp"

namespace blackjack::inspector {

inline constexpr float card_aspect = 1.4F;
/// How much of a card's width must stay uncovered for its rank and suit to be read.
inline constexpr float card_index_share = 0.27F;

void draw_card(Box box, const ShownCard& card);
/// Rank over suit and no more, for where a whole card would be too small to read.
void draw_card_tile(Box box, const ShownCard& card);
void draw_card_space(Box box);

}  // namespace blackjack::inspector
