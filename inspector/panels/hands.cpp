#include "panels/hands.hpp"

#include <fmt/format.h>

namespace blackjack::inspector {

Fan tightened(Fan fan, const std::function<bool(Fan)>& fits) {
    while (!fits(fan) && fan.step > card_index_share) fan.step = std::max(fan.step - 0.02F, card_index_share);
    while (!fits(fan) && fan.card_width > px(24)) fan.card_width -= 1;
    return fan;
}

void touch_card(Box box, const ShownCard& card, const Move& move) {
    if (!move) return;
    const Touch mouse = touch(box, fmt::format("card {}", card.dealt_by));
    if (mouse.hovered) tooltip("Click to see where this card came from");
    if (mouse.clicked) move([seq = card.dealt_by](Cursor& cursor) { cursor.go_along_branch(seq); });
}

void draw_hand_plate(Box seat, const ShownHand& hand) {
    const Box plate = seat.inset(px(3), 0);
    fill(plate, faded(colour::black, 60), px(6));
    outline(plate, hand.to_play ? colour::gold : faded(colour::white, 50), px(6), px(1));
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

namespace {

constexpr float line_height = 17;
constexpr float tile_width = 21;
constexpr float tile_height = 34;
constexpr float most_tile_zoom = 1.6F;
constexpr float smallest_whole_card = 50;  // below this its corner is harder to read than a tile

using Hands = std::span<const ShownHand>;

Hands hands_at(const ShownTable& table, BoxNumber box) {
    const auto found = std::ranges::equal_range(table.hands, box, {}, &ShownHand::box);
    return {found.begin(), found.end()};
}

std::size_t most_cards_in(Hands hands) {
    std::size_t most = 1;
    for (const ShownHand& hand : hands) most = std::max(most, hand.cards.size());
    return most;
}

std::string total_of(const ShownHand& hand, const std::string& total, bool is_marked) {
    return (is_marked && hand.to_play ? "▸ " : "") + total + (hand.doubled ? " ×2" : "");
}

Colour result_ink(const ShownHand& hand) {
    return hand.outcome == Outcome::push ? colour::text : colour_of(*hand.outcome);
}

/// The total and the result on one line, each cut down to its core if the line is short.
void draw_brief_label(Box line, const ShownHand& hand) {
    std::string total = total_of(hand, hand.total, true);
    std::string result = typeset(hand.result);
    const auto fits = [&] { return text_width(total + "  " + result, fonts().caption) <= line.width(); };
    if (!fits()) total = total_of(hand, hand.brief_total, true);
    if (!fits()) result = typeset(hand.brief_result);
    if (hand.outcome) text_at_right(line, result, fonts().caption, result_ink(hand), 4);
    text(line, total, fonts().caption, hand.to_play ? colour::gold : colour::white);
}

/// A long hand takes two lines of tiles if its row has the height.
void draw_tiles(Box row, const ShownHand& hand, float zoom, const Move& move) {
    const float step = std::floor(px(tile_width * zoom + 2));
    const bool wraps = step * static_cast<float>(hand.cards.size()) > row.width() * 1.2F && row.height() >= px(50);
    const std::size_t in_a_line = wraps ? (hand.cards.size() + 1) / 2 : hand.cards.size();
    const float height =
        std::min(std::floor(px(tile_height * zoom)), std::floor(row.height() / (wraps ? 2 : 1)) - px(2));
    const float tight_step =
        std::min(step, (row.width() + px(2)) / static_cast<float>(std::max<std::size_t>(in_a_line, 1)));
    for (std::size_t index = 0; index < hand.cards.size(); ++index) {
        const float left = std::round(row.left + tight_step * static_cast<float>(index % in_a_line));
        const float top = row.top + (index < in_a_line ? 0 : height + px(2));
        const Box tile{left, top, left + std::round(tight_step) - px(2), top + height};
        touch_card(tile, hand.cards[index], move);
        draw_card_tile(tile, hand.cards[index]);
    }
}

void draw_as_tiles(Box room, Hands hands, const Move& move) {
    const float row_height = std::floor(room.height() / static_cast<float>(hands.size()));
    const float by_height = (row_height - px(line_height + 6)) / px(tile_height);
    const float by_width = room.width() / (px(tile_width + 2) * static_cast<float>(most_cards_in(hands)));
    const float zoom = std::clamp(std::min(by_height, by_width), 1.0F, most_tile_zoom);
    for (const ShownHand& hand : hands) {
        Box row = room.cut_top(row_height);
        if (&hand != hands.data()) fill({row.left, row.top - 1, row.right, row.top}, faded(colour::white, 90));
        draw_brief_label(row.cut_top(px(line_height - 1)), hand);
        row.cut_bottom(px(3));
        draw_tiles(row, hand, zoom, move);
    }
}

/// Nothing if whole cards would be too small to read. Split hands stand side by side.
std::optional<Fan> whole_cards_in(Box room, Hands hands) {
    const float seat_width = room.width() / static_cast<float>(hands.size()) - px(hands.size() > 1 ? 18 : 4);
    const float widest = std::floor(std::min((room.height() - px(2 * line_height + 14)) / card_aspect, px(100)));
    const Fan fan = tightened({widest, 0.62F}, [&](Fan each) {
        return std::ranges::all_of(hands, [&](const ShownHand& hand) { return each.width(hand) <= seat_width; });
    });
    return fan.card_width >= px(smallest_whole_card) && seat_width >= px(hands.size() > 1 ? 76 : 70)
               ? std::optional(fan)
               : std::nullopt;
}

void draw_as_cards(Box room, Hands hands, Fan fan, const Move& move) {
    const float seat_width = std::floor(room.width() / static_cast<float>(hands.size()));
    for (const ShownHand& hand : hands) {
        Box seat = room.cut_left(seat_width);
        if (hands.size() > 1) draw_hand_plate(seat, hand);
        const Box result = seat.cut_bottom(px(22), px(1));
        const Box total = seat.cut_bottom(px(line_height + 2), px(2));
        draw_fan(seat, hand, fan, move);
        text(total, total_of(hand, hand.total, hands.size() > 1), fonts().caption,
             hand.to_play ? colour::gold : colour::white, Align::centre);
        if (hand.outcome)
            chip(result.centred(std::min(chip_width(typeset(hand.result)), result.width()), px(20)),
                 typeset(hand.result), result_ink(hand));
    }
}

void draw_box(Box box, const ShownBox& shown, Hands hands, const Move& move) {
    fill(box, faded(colour::black, hands.empty() ? 18 : 44), px(8));
    outline(box, shown.to_play ? colour::gold : faded(colour::white, 34), px(8), px(shown.to_play ? 2 : 1));
    Box room = box.inset(px(6), px(4));
    Box heading = room.cut_top(px(line_height + 1), px(2));
    text_at_left(heading, fmt::format("{}BOX {}", shown.to_play ? "▸ " : "", shown.number), fonts().caption,
                 shown.to_play ? colour::gold : faded(colour::white, hands.empty() ? 90 : 170), 6);
    const bool stake_fits = text_width(shown.stake, fonts().small) <= heading.width();
    text(heading, stake_fits ? shown.stake : shown.brief_stake, fonts().small, faded(colour::white, 190), Align::right);
    if (hands.empty()) return;
    if (const auto fan = whole_cards_in(room, hands)) {
        draw_as_cards(room, hands, *fan, move);
    } else {
        draw_as_tiles(room, hands, move);
    }
}

/// A box that has split takes room from those that have not, and an empty one gives most of its own.
float share_of(Hands hands) {
    if (hands.empty()) return 0.6F;
    return hands.size() > 1 || most_cards_in(hands) > 4 ? 1.35F : 1;
}

}  // namespace

void draw_boxes(Box room, const ShownTable& table, const Move& move) {
    float shares = 0;
    for (const ShownBox& box : table.boxes) shares += share_of(hands_at(table, box.number));
    room = room.centred(std::min(room.width(), shares * px(230)), room.height());
    const Box whole = room;
    const float rise = std::min(px(64), whole.height() * 0.28F);
    for (const ShownBox& shown : table.boxes) {
        const Hands hands = hands_at(table, shown.number);
        Box box = room.cut_right(std::floor(whole.width() * share_of(hands) / shares)).inset(px(3), 0);
        // The ends of the arc curl up beside the dealer's cards.
        const float from_middle = (box.centre().x - whole.centre().x) / (whole.width() / 2);
        const float lift = std::round(rise * from_middle * from_middle);
        const bool clears_dealer = table.boxes.size() > 3;
        box.top += px(6) - (clears_dealer ? lift : 0);
        box.bottom -= lift;
        draw_box(box, shown, hands, move);
    }
}

}  // namespace blackjack::inspector
