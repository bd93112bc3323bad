#include "inspector/panels/hands.hpp"

#include <fmt/format.h>

#include "inspector/draw/cards.hpp"

namespace blackjack::inspector {

Fan tightened(Fan fan, const std::function<bool(Fan)>& fits) {
    while (!fits(fan) && fan.step > card_index_share) fan.step = std::max(fan.step - 0.02F, card_index_share);
    while (!fits(fan) && fan.card_width > px(24)) fan.card_width -= 1;
    return fan;
}

void touch_card(Box box, const ShownCard& card, const Move& move) {
    if (!move) return;
    const Touch mouse = touch(box, fmt::format("card {}", card.dealt_by));
    if (mouse.hovered) tooltip(fmt::format("Dealt by event {}: click to go there", card.dealt_by));
    if (mouse.clicked) move([seq = card.dealt_by](Cursor& cursor) { cursor.go_along_branch(seq); });
}

void draw_fan(Box seat, const ShownHand& hand, Fan fan, const Move& move) {
    const Box spread = seat.centred(fan.width(hand), std::round(fan.card_width * card_aspect));
    const auto place = [&](std::size_t index) {
        const float left = std::round(spread.left + fan.card_width * fan.step * static_cast<float>(index));
        return Box{left, spread.top, left + fan.card_width, spread.bottom};
    };
    for (std::size_t index = hand.cards.size(); index < 2 && (fan.step >= 1 || index == 0); ++index)
        draw_card_space(place(index));
    for (std::size_t index = 0; index < hand.cards.size(); ++index) {
        const ShownCard& card = hand.cards[index];
        Box box = place(index);
        Box uncovered = box;
        if (index + 1 < hand.cards.size()) uncovered.right = std::min(box.right, place(index + 1).left);
        touch_card(uncovered, card, move);
        if (card.newest) box = {box.left, box.top - px(4), box.right, box.bottom - px(4)};
        draw_card(box, card);
    }
}

}  // namespace blackjack::inspector
