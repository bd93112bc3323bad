#include <numeric>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "inspector/draw/cards.hpp"
#include "inspector/panels/game/panes.hpp"

namespace blackjack::inspector {
namespace {

constexpr float loosest_fan = 1.08F;
constexpr float split_fan = 0.62F;  // so that each hand reads as one

Felt felt_for(const Workspace& workspace, const ShownTable& table) {
    Felt felt = replay_felt(table, "REPLAY");
    if (table.damaged) return felt;
    if (workspace.playing()) return {rgb(0x6B1A26), rgb(0xFFB4AB), "● PLAYING AND RECORDING", true};
    if (workspace.open_game()->cursor().branch()) return {rgb(0x3A2C66), colour::branch, "WHAT IF: NOT RECORDED", true};
    return workspace.following() ? Felt{felt.cloth, colour::gold, "● LIVE"} : felt;
}

void draw_cloth(Box box, Colour cloth) {
    fill(box, cloth, px(8));
    constexpr int glow_rings = 14;
    for (int ring = 1; ring <= glow_rings; ++ring) {
        const float inset = box.height() * 0.028F * static_cast<float>(ring);
        fill(box.inset(inset * 1.3F, inset), faded(colour::white, 2), box.height() * 0.4F);
    }
}

struct Fan {
    float card_width;
    float step;  ///< From one card to the next, in card widths.

    float width(const ShownHand& hand) const {
        return card_width * (1 + step * static_cast<float>(std::max<std::size_t>(hand.cards.size(), 2) - 1));
    }
    float seat_width(const ShownHand& hand) const { return std::max(width(hand) + px(30), px(136)); }
    float row_width(std::span<const ShownHand> hands) const {
        return std::accumulate(hands.begin(), hands.end(), 0.F,
                               [&](float sum, const ShownHand& hand) { return sum + seat_width(hand); });
    }
};

/// Cards first overlap, and shrink only when their corners would be covered.
Fan fit(std::span<const ShownHand> hands, Box row) {
    Fan fan{std::floor(std::min(row.height() / card_aspect, px(132))), hands.size() > 1 ? split_fan : loosest_fan};
    while (fan.row_width(hands) > row.width() && fan.step > card_index_share)
        fan.step = std::max(fan.step - 0.02F, card_index_share);
    while (fan.row_width(hands) > row.width() && fan.card_width > px(24)) fan.card_width -= 1;
    return fan;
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
        const Touch mouse = move ? touch(uncovered, fmt::format("card {}", card.dealt_by)) : Touch{};
        if (mouse.hovered) tooltip(fmt::format("Dealt by event {}: click to go there", card.dealt_by));
        if (mouse.clicked) move([seq = card.dealt_by](Cursor& cursor) { cursor.go_along_branch(seq); });
        if (card.newest) box = {box.left, box.top - px(4), box.right, box.bottom - px(4)};
        draw_card(box, card);
    }
}

void draw_label(Box box, const ShownHand& hand, bool stacked) {
    const std::string title = (hand.to_play ? "▸ " : "") + hand.title;
    const float title_width = text_width(title, fonts().small) + px(8);
    const float total_width = text_width(hand.total, fonts().strong);
    const float result_width = hand.result.empty() ? 0 : chip_width(hand.result);
    Box line = box.cut_top(px(24));
    line = line.centred(std::min(line.width(), title_width + total_width +
                                                   (stacked || hand.result.empty() ? 0 : result_width + px(10))),
                        line.height());
    text(line.cut_left(title_width), title, fonts().small, hand.to_play ? colour::gold : faded(colour::white, 190));
    text(line.cut_left(total_width, px(10)), hand.total, fonts().strong, colour::white);
    if (!hand.outcome) return;
    chip(stacked ? box.centred(result_width, px(22)) : line, hand.result,
         hand.outcome == Outcome::push ? colour::text : colour_of(*hand.outcome));
}

}  // namespace

Felt replay_felt(const ShownTable& table, std::string_view badge) {
    if (table.damaged) return {rgb(0x3A3F47), colour::bad, "✗ DAMAGED: AS FOUND", true};
    return {rgb(0x13523A), rgb(0xA9DCC3), badge};
}

void draw_felt(Box box, const Workspace& workspace, const Move& move) {
    const ShownTable table = show_table(*workspace.open_game());
    draw_table(box, table, felt_for(workspace, table), workspace.open_game()->players_view(), move);
}

void draw_table(Box box, const ShownTable& table, const Felt& felt, bool players_view, const Move& move) {
    draw_cloth(box, felt.cloth);
    if (felt.is_outlined) outline(box.inset(1, 1), felt.ink, px(8), px(2));

    Box room = box.inset(px(12), px(8));
    Box top = room.cut_top(px(24), px(4));
    const Box opponent_label = top;
    chip(top.cut_left(chip_width(felt.badge)), felt.badge, felt.ink);
    const std::string_view sight = players_view ? "PLAYER'S VIEW" : "ALL CARDS";
    chip(top.cut_right(chip_width(sight)), sight, felt.ink);

    const bool split = table.hands.size() > 1;
    const Box labels = room.cut_bottom(px(split ? 46 : 24), px(4));
    const float row_height = std::floor((room.height() - px(28)) / 2);
    const Box upper = room.cut_top(row_height);
    Box lower = room.cut_bottom(row_height);
    text(room, upper_case(table.motto + (table.stake.empty() ? "" : "  ·  " + table.stake)), fonts().caption,
         faded(colour::white, 105), Align::centre);

    draw_label(opponent_label, table.opponent, false);
    draw_fan(upper, table.opponent, fit({&table.opponent, 1}, upper.inset(0, px(2))), move);
    const std::vector<ShownHand>& hands = table.hands;
    const Fan fan = fit(hands, lower.inset(0, px(2)));
    lower = lower.centred(fan.row_width(hands), lower.height());
    for (const ShownHand& hand : hands) {
        const Box seat = lower.cut_left(fan.seat_width(hand));
        draw_fan(seat, hand, fan, move);
        draw_label(split ? Box{seat.left, labels.top, seat.right, labels.bottom} : labels, hand, split);
    }
}

}  // namespace blackjack::inspector
