// The list of rounds. It scrolls by round number, because a shoe's name takes a row too.
#include <ranges>

#include <fmt/format.h>

#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

/// The cells of a row, or of the headings.
struct Cells {
    Box margin, number, time, hands, bet, result, grade;

    Cells(Box row, float number_width)
        : margin(row.cut_left(px(10))),
          number(row.cut_left(number_width, px(8))),
          time(row.cut_left(px(38), px(6))),
          hands(row),
          grade(hands.cut_right(grade_width() + px(4)).cut_left(grade_width() - px(2))) {
        result = hands.cut_right(px(50), px(2));
        bet = hands.cut_right(px(36), px(2));
    }
};

void draw_headings(const Cells& cells, const std::string& zone) {
    text({cells.time.left, cells.time.top, cells.hands.left, cells.time.bottom}, zone, fonts().caption, colour::faint);
    text(cells.hands, "HANDS", fonts().caption, colour::faint);
    text(cells.bet, "BET", fonts().caption, colour::faint, Align::right);
    text(cells.result, "RESULT", fonts().caption, colour::faint, Align::right);
    text(cells.grade, "PLAY", fonts().caption, colour::faint, Align::right);
}

void draw_row(Box box, const ShownRound& round, bool current, float number_width, Zone zone, const Move& move) {
    const Touch mouse = touch(box, fmt::format("round {} at {}", round.number, box.top));
    if (current || mouse.hovered) fill(box, current ? colour::selected : colour::raised, px(5));
    if (mouse.hovered) tooltip(grade_tip(round.grade));
    if (mouse.clicked) move([number = round.number](Cursor& cursor) { cursor.go_to_round(number); });

    Cells cells(box, number_width);
    if (round.faulty) text(cells.margin, "✗", fonts().small, colour::bad, Align::right);
    text(cells.number, with_commas(round.number), fonts().small, current ? colour::text : colour::muted, Align::right);
    if (round.at) text(cells.time, clock_text(*round.at, zone), fonts().small, current ? colour::muted : colour::faint);
    draw_grade(cells.grade, round.grade);

    // A large amount takes room from the left, and is never cut short.
    Box rest{cells.hands.left, box.top, cells.result.right, box.bottom};
    const std::string result = typeset(round.result);
    const Box result_cell =
        rest.cut_right(std::max(text_width(result, fonts().small) + px(4), cells.result.width()), px(2));
    text(result_cell, result, fonts().small, round.outcome ? colour_of(*round.outcome) : colour::gold, Align::right);
    text_at_right(rest, round.bet, fonts().small, colour::muted, 5);
    const Colour ink = round.faulty ? colour::bad : colour::text;
    text(rest, round.hands.empty() ? "· · ·" : round.hands, fonts().small, round.hands.empty() ? colour::faint : ink);
}

void draw_shoe_line(Box line, const ShownRound& first) {
    text_at_left(line, "Shoe " + with_commas(first.starts_shoe), fonts().caption, colour::faint, 8);
    if (first.proof) text_at_right(line, proof_text(*first.proof), fonts().caption, colour_of(*first.proof), 8);
    fill(line.centred(line.width(), 1), colour::raised);
}

}  // namespace

void draw_rounds(Box room, OpenGame& open_game, RoundList& list, Zone zone, const Move& move) {
    Box headings = room.cut_top(px(18));
    headings.cut_right(ListView::scrollbar_width());
    const RoundNumber last = open_game.game().last_round();
    const float row_height = px(24);
    const auto rows = static_cast<RoundNumber>(room.height() / row_height);
    const bool name_shoes = open_game.game().start().is_sound() && open_game.game().setup().rules.penetration > 0;
    const RoundNumber current = open_game.cursor().place().round().number;
    if (list.followed != current && (current < list.top || current > list.last_visible)) list.top = current - rows / 3;
    list.followed = current;
    list.top += wheel_rows(room);

    // The end of the list is as far as it scrolls, and each shoe's name there takes the room of a row.
    RoundNumber highest_top = std::max<RoundNumber>(last - rows + 1, 1);
    if (list.top >= highest_top && name_shoes) {
        RoundNumber needed = 0;
        const auto tail = show_rounds(open_game, highest_top, static_cast<std::size_t>(rows));
        for (const ShownRound& round : std::views::reverse(tail)) {
            needed += round.starts_shoe > 0 ? 2 : 1;
            if (needed <= rows) highest_top = round.number;
        }
    }
    list.top = std::clamp<RoundNumber>(list.top, 1, std::max<RoundNumber>(highest_top, 1));
    const float share_shown = static_cast<float>(rows) / static_cast<float>(std::max<RoundNumber>(last, 1));
    list.top = 1 + scrollbar(room.cut_right(ListView::scrollbar_width()), "rounds", list.top - 1, highest_top - 1,
                             share_shown);

    const float number_width = text_width(with_commas(std::min(last, list.top + rows)), fonts().small) + px(6);
    const std::vector<ShownRound> rounds = show_rounds(open_game, list.top, static_cast<std::size_t>(rows));
    if (!rounds.empty()) draw_headings({headings, number_width}, zone_name(rounds.front().at.value_or(now()), zone));
    for (const ShownRound& round : rounds) {
        const bool named = round.starts_shoe > 0 && name_shoes;
        if (room.height() < row_height * (named ? 2.F : 1.F)) break;
        if (named) draw_shoe_line(room.cut_top(row_height).inset(px(6), 0), round);
        draw_row(room.cut_top(row_height), round, round.number == current, number_width, zone, move);
        list.last_visible = round.number;
    }
}

}  // namespace blackjack::inspector
