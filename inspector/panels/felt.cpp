#include <numeric>

#include <fmt/format.h>

#include "panels/hands.hpp"

namespace blackjack::inspector {
namespace {

constexpr float loosest_fan = 1.08F;
constexpr float split_fan = 0.62F;  // so that each hand reads as one

Felt felt_for(const Workspace& workspace, const ShownTable& table) {
    Felt felt = replay_felt(table, "REPLAY");
    if (table.damaged) return felt;
    if (workspace.open_game()->cursor().branch())
        return {rgb(0x3A2C66), colour::branch,
                workspace.open_game()->game().is_dealt(Dealt::by_move) ? "WHAT IF: AN ILLUSTRATION"
                                                                       : "WHAT IF: NOT RECORDED",
                true};
    if (table.unproved)
        return {felt.cloth, colour::gold, workspace.following() ? "● LIVE: NOT YET PROVED" : "NOT YET PROVED"};
    return workspace.following() ? Felt{felt.cloth, colour::gold, "● LIVE"} : felt;
}

std::string title_of(const ShownHand& hand) {
    return (hand.to_play ? "▸ " : "") + hand.title + (hand.doubled ? " ×2" : "");
}

/// A short hand takes no more than its label needs, and leaves the rest to a long one.
float seat_width(Fan fan, const ShownHand& hand) {
    const float label =
        std::max(text_width(title_of(hand), fonts().small) + px(8) + text_width(hand.total, fonts().strong),
                 chip_width(typeset(hand.result)));
    return std::max(fan.width(hand), std::ceil(label)) + px(22);
}

float row_width(Fan fan, std::span<const ShownHand> hands) {
    return std::accumulate(hands.begin(), hands.end(), 0.F,
                           [&](float sum, const ShownHand& hand) { return sum + seat_width(fan, hand); });
}

Fan fit(std::span<const ShownHand> hands, Box row) {
    return tightened(
        {std::floor(std::min(row.height() / card_aspect, px(150))), hands.size() > 1 ? split_fan : loosest_fan},
        [&](Fan fan) { return row_width(fan, hands) <= row.width(); });
}

void draw_label(Box box, const ShownHand& hand, bool stacked) {
    const std::string title = title_of(hand);
    const std::string result = typeset(hand.result);
    const float title_width = text_width(title, fonts().small) + px(8);
    const float total_width = text_width(hand.total, fonts().strong);
    const float result_width = hand.result.empty() ? 0 : chip_width(result);
    Box line = box.cut_top(px(24));
    line = line.centred(std::min(line.width(), title_width + total_width +
                                                   (stacked || hand.result.empty() ? 0 : result_width + px(10))),
                        line.height());
    text(line.cut_left(title_width), title, fonts().small, hand.to_play ? colour::gold : faded(colour::white, 190));
    text(line.cut_left(total_width, px(10)), hand.total, fonts().strong, colour::white);
    if (!hand.outcome) return;
    chip(stacked ? box.centred(result_width, px(22)) : line, result,
         hand.outcome == Outcome::push ? colour::text : colour_of(*hand.outcome));
}

}  // namespace

Felt replay_felt(const ShownTable& table, std::string_view badge) {
    if (table.damaged) return {rgb(0x3A3F47), colour::bad, "✗ FAILS ITS CHECK", true};
    return {rgb(0x13523A), rgb(0xA9DCC3), badge};
}

void draw_felt(Box box, const Workspace& workspace, const Move& move) {
    const ShownTable table = show_table(*workspace.open_game());
    draw_table(box, table, felt_for(workspace, table), sight_text(workspace.open_game()->players_view()), move);
}

Box draw_cloth(Box box, const Felt& felt) {
    fill(box, felt.cloth, px(8));
    constexpr int glow_rings = 14;
    for (int ring = 1; ring <= glow_rings; ++ring) {
        const float inset = box.height() * 0.028F * static_cast<float>(ring);
        fill(box.inset(inset * 1.3F, inset), faded(colour::white, 2), box.height() * 0.4F);
    }
    if (felt.is_outlined) outline(box.inset(1, 1), felt.ink, px(8), px(2));
    const Box room = box.inset(px(12), px(8));
    chip(Box(room).cut_top(px(24)).cut_left(chip_width(felt.badge)), felt.badge, felt.ink);
    return room;
}

void draw_table(Box box, const ShownTable& table, const Felt& felt, std::string_view sight, const Move& move) {
    Box room = draw_cloth(box, felt);
    Box top = room.cut_top(px(24), px(4));
    const Box opponent_label = top;
    if (!sight.empty()) chip(top.cut_right(chip_width(sight), px(10)), sight, felt.ink);
    text(top, table.balance, fonts().small, colour::white, Align::right);

    if (!table.boxes.empty()) {
        draw_label(opponent_label, table.opponent, false);
        const bool has_split = std::ranges::adjacent_find(table.hands, {}, &ShownHand::box) != table.hands.end();
        const Box dealer = room.cut_top(std::round(room.height() * (has_split ? 0.25F : 0.3F)));
        draw_fan(dealer, table.opponent, fit({&table.opponent, 1}, dealer.inset(dealer.width() / 4, px(2))), move);
        draw_boxes(room.inset(-px(6), 0), table, move);
        return;
    }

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
    const auto count = static_cast<float>(hands.size());
    const float air = std::clamp(std::floor((lower.width() - row_width(fan, hands)) / count), 0.F, px(40));
    lower = lower.centred(row_width(fan, hands) + count * air, lower.height());
    for (const ShownHand& hand : hands) {
        const Box seat = lower.cut_left(seat_width(fan, hand) + air);
        if (split) draw_hand_plate({seat.left, seat.top - px(3), seat.right, labels.bottom + px(2)}, hand);
        draw_fan(seat, hand, fan, move);
        draw_label(split ? Box{seat.left, labels.top, seat.right, labels.bottom} : labels, hand, split);
    }
}

void draw_note(Box& room, const std::string& note) {
    if (note.empty()) return;
    const float height = paragraph(room.inset(px(10), 0), note, fonts().small, 0);
    const Box box = room.cut_bottom(height + px(12), px(6));
    fill(box, colour::raised, px(6));
    paragraph(box.inset(px(10), px(6)), note, fonts().small, colour::text);
}

void draw_story(Box box, const Story& heading, const ShownDecision& decision, const std::string& damage) {
    const bool fits = text_width(heading.headline, fonts().title) <= box.width();
    text(box.cut_top(px(28)), heading.headline, fits ? fonts().title : fonts().strong, colour::text);
    if (!damage.empty()) {
        text(box, "✗ " + damage + ".", fonts().small, colour::bad);
        return;
    }
    // The grade comes before the detail, which the list of events tells too.
    const std::string comment = decision.comment.empty()
                                    ? ""
                                    : fmt::format("{} {}.", mark_of(decision.severity), capitalised(decision.comment));
    const float detail_width = text_width(heading.detail, fonts().small);
    if (comment.empty() || detail_width + px(12) + text_width(comment, fonts().small) <= box.width())
        text(box.cut_left(detail_width, heading.detail.empty() ? 0 : px(12)), heading.detail, fonts().small,
             colour::muted);
    text(box, comment, fonts().small, colour_of(decision.severity));
}

}  // namespace blackjack::inspector
