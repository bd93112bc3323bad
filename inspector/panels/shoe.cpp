#include <fmt/format.h>

#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_ranks_left(Box box, const ShownShoe& shoe) {
    const auto most = static_cast<float>(std::max(std::ranges::max(shoe.left), 1));
    const float width = std::floor(box.width() / rank_count);
    for (std::size_t rank = 0; rank < rank_count; ++rank) {
        Box column = box.cut_left(width);
        text(column.cut_bottom(px(15)), label(static_cast<Rank>(rank + 1)), fonts().caption, colour::muted,
             Align::centre);
        fill(Box(column)
                 .cut_bottom(column.height() * static_cast<float>(std::max(shoe.left[rank], 0)) / most)
                 .inset(px(1), 0),
             colour::selected, px(2));
        text(column, std::to_string(shoe.left[rank]), fonts().small, colour::text, Align::centre);
    }
}

/// A card stands above the line or hangs below it, as it moves the count.
void draw_dealt(Box slot, const ShownCard& dealt, const Counting& counting) {
    const int lean = dealt.card ? counting.tag(dealt.card->points()).hundredths : 0;
    const float third = slot.height() / 3;
    const Box bar{slot.left, slot.top + (lean > 0 ? 0 : third), slot.right, slot.bottom - (lean < 0 ? 0 : third)};
    Colour ink = dealt.card && is_red(dealt.card->suit()) ? colour::bad : colour::muted;
    if (!dealt.card) ink = colour::accent;
    fill(dealt.newest ? slot : bar, dealt.newest ? colour::gold : ink);
}

void draw_strip(Box box, const ShownShoe& shoe, const Move& move) {
    const Box marks = box.cut_bottom(px(15), px(1));
    const auto x_of = [&](std::size_t card) {
        return std::round(box.at(static_cast<float>(card) / static_cast<float>(shoe.size), 0).x);
    };
    const float gap = box.width() / static_cast<float>(shoe.size) >= 3 ? 1 : 0;
    for (std::size_t card = 0; card < shoe.size; ++card) {
        const Box slot{x_of(card), box.top, x_of(card + 1) - gap, box.bottom};
        fill(slot, colour::raised);
        if (card < shoe.dealt.size()) draw_dealt(slot, shoe.dealt[card], shoe.counting);
    }
    const float cursor_x = x_of(shoe.dealt.size());
    canvas().AddTriangleFilled({cursor_x, marks.top + px(1)}, {cursor_x + px(5), marks.top + px(9)},
                               {cursor_x - px(5), marks.top + px(9)}, colour::gold);
    if (shoe.cut) {
        const float cut_x = x_of(*shoe.cut);
        fill({cut_x - px(1), box.top - px(2), cut_x + px(1), marks.bottom}, colour::text);
        const bool cursor_is_left = cursor_x <= cut_x;
        text(cursor_is_left ? Box{cut_x + px(6), marks.top, cut_x + px(60), marks.bottom}
                            : Box{cut_x - px(60), marks.top, cut_x - px(6), marks.bottom},
             "cut", fonts().caption, colour::muted, cursor_is_left ? Align::left : Align::right);
    }

    const Touch mouse = touch(box, "shoe");
    const auto card = static_cast<std::size_t>(mouse.across * static_cast<float>(shoe.size));
    if (!move || !mouse.hovered || card >= shoe.dealt.size()) return;
    const ShownCard& dealt = shoe.dealt[card];
    tooltip(fmt::format("Card {} is {} (event {})", card + 1, dealt.card ? with_symbol(*dealt.card) : "face down",
                        dealt.dealt_by));
    if (mouse.clicked) move([seq = dealt.dealt_by](Cursor& cursor) { cursor.go_along_branch(seq); });
}

}  // namespace

void draw_shoe(Box box, const ShownShoe& shoe, const Press& press, const Move& move) {
    Box room = pane(box).inset(0, -px(2));
    if (shoe.size == 0) {
        text(room.cut_top(px(20)),
             shoe.rests_on_damage ? "THE SHOE IS NOT KNOWN FROM A DAMAGED ROUND UNTIL THE NEXT SHUFFLE" : "NO SHOE YET",
             fonts().caption, colour::faint);
        return;
    }
    const bool has_strip = room.width() > px(640);
    Box ranks = has_strip ? room.cut_right(px(312), px(24)) : room;
    Box ranks_heading = ranks.cut_top(px(20), px(2));
    const std::string counted = replace_all(shoe.count, " -", " −");  // the hyphen of Hi-Lo stays
    const Box count = ranks_heading.cut_right(text_width(counted, fonts().small));
    const Touch mouse = touch(count, "count");
    text(ranks_heading, "LEFT BY RANK", fonts().caption, colour::muted);
    text(count, counted, fonts().small, mouse.hovered ? colour::accent : colour::text);
    if (mouse.hovered) tooltip("Count by another system (U)");
    if (mouse.clicked) press("U");
    draw_ranks_left(ranks, shoe);
    if (!has_strip) return;

    Box heading = room.cut_top(px(20), px(2));
    text_at_left(heading, "SHOE " + with_commas(shoe.number), fonts().caption, colour::muted, 12);
    text_at_left(heading, fmt::format("{} of {} dealt", shoe.dealt.size(), shoe.size), fonts().small, colour::text, 12);
    if (shoe.proof) {
        const std::string_view proof = proof_text(*shoe.proof);
        text_at_left(heading, proof, fonts().small, colour_of(*shoe.proof), 12);
    }
    text_at_right(heading, "cards above the line raise the count", fonts().small, colour::faint, 12);
    if (!shoe.client_seed.empty()) {
        const std::string seed = fmt::format("client seed '{}'", printable(shoe.client_seed));
        text(heading, seed, fonts().small, colour::muted);
        if (touch(heading, "client seed").hovered) tooltip(seed);
    }
    draw_strip(room, shoe, move);
}

}  // namespace blackjack::inspector
