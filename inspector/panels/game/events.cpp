#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "inspector/panels/game/panes.hpp"

namespace blackjack::inspector {
namespace {

float row_height(const ShownEvent& event, float text_room) {
    const float room = text_room - (event.grade.mark == Mark::none ? 0 : px(46));
    return std::max(px(24), paragraph({0, 0, room, px(60)}, event.text, fonts().small, 0) + px(7));
}

void draw_row(Box box, const ShownEvent& event, float number_width, const Move& move) {
    const Touch mouse = touch(box, fmt::format("event {} {}", event.seq, event.in_branch));
    if (event.in_branch) {
        fill(box, faded(colour::branch, event.current ? 75 : 22));
        fill(Box(box).cut_left(px(3)), colour::branch);
    } else if (event.current || mouse.hovered) {
        fill(box, event.current ? colour::selected : colour::raised, px(5));
    }
    if (event.faulty) outline(box, colour::bad, px(5), px(1));
    if (mouse.clicked) {
        move([seq = event.seq, along = event.in_branch](Cursor& cursor) {
            along ? cursor.go_along_branch(seq) : cursor.go_to_event(seq);
        });
    }

    std::string mark = event.in_branch ? "if" : std::to_string(event.seq);
    Colour mark_ink = event.in_branch ? colour::branch : colour::faint;
    if (event.current) mark_ink = colour::text;
    if (event.faulty) std::tie(mark, mark_ink) = std::pair("✗", colour::bad);
    text(box.cut_left(number_width, px(10)).cut_top(px(24)), mark, fonts().small, mark_ink, Align::right);
    box.cut_right(px(6));
    if (event.grade.mark != Mark::none) draw_grade(box.cut_right(px(46)).cut_top(px(24)), event.grade);
    box.cut_top(px(4));
    paragraph(box, event.text, fonts().small, event.yet_to_come ? colour::faint : colour::text);
}

}  // namespace

void draw_events(Box box, OpenGame& open_game, const Press& press, const Move& move) {
    Box room = pane(box);
    const Round& round = open_game.cursor().place().round();
    Box heading = room.cut_top(px(24), px(4));
    const Look can_save =
        round.finished() && last_known_round(open_game) >= round.number ? Look::plain : Look::disabled;
    if (button(heading.cut_right(button_width("Save as test"), px(3)), "Save as test",
               "Save this round as a regression test (T)", can_save))
        press("T");
    if (button(heading.cut_right(button_width("Copy"), px(6)), "Copy", "Copy this round as text (C)")) press("C");
    text(heading, round.number == 0 ? "THE START" : "ROUND " + with_commas(round.number), fonts().caption,
         colour::muted);

    room = room.inset(-px(6), 0);
    ImGui::SetCursorScreenPos(room.min());
    ImGui::BeginChild("events", {room.width(), room.height()});
    const std::vector<ShownEvent> events = show_events(open_game);
    const float number_width = text_width(std::to_string(events.back().seq), fonts().small) + px(12);
    const float width = ImGui::GetContentRegionAvail().x;
    // The list scrolls to the cursor when that moves, and is otherwise left to the wheel.
    const std::string place =
        fmt::format("{} {} {}", open_game.cursor().state().seq, open_game.cursor().branch().has_value(), events.size());
    const bool moved = ImGui::GetStateStorage()->GetInt(0) != static_cast<int>(ImGui::GetID(place.c_str()));
    ImGui::GetStateStorage()->SetInt(0, static_cast<int>(ImGui::GetID(place.c_str())));
    float top = room.top - ImGui::GetScrollY();
    for (const ShownEvent& event : events) {
        const Box row{room.left, top, room.left + width, top + row_height(event, width - number_width - px(16))};
        draw_row(row, event, number_width, move);
        if (event.current && moved && (row.top < room.top || row.bottom > room.bottom))
            ImGui::SetScrollFromPosY(row.centre().y - room.top);
        top = row.bottom;
    }
    ImGui::EndChild();
}

}  // namespace blackjack::inspector
