#include <tuple>

#include <fmt/format.h>

#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

float row_height(const ShownEvent& event, float text_room) {
    const float room = text_room - (event.grade.mark == Mark::none ? 0 : grade_width());
    return std::max(px(24), paragraph({0, 0, room, px(60)}, event.text, fonts().small, 0) + px(7));
}

/// Says whether it was clicked.
bool draw_row(Box box, const ShownEvent& event, float number_width) {
    const Touch mouse = touch(box, fmt::format("event {} {}", event.seq, event.in_branch));
    if (mouse.hovered) tooltip(grade_tip(event.grade));
    if (event.in_branch) {
        fill(box, faded(colour::branch, event.current ? 75 : 22));
        fill(Box(box).cut_left(px(3)), colour::branch);
    } else if (event.current || mouse.hovered) {
        fill(box, event.current ? colour::selected : colour::raised, px(5));
    }
    if (event.faulty || event.parts) outline(box, event.faulty ? colour::bad : colour::gold, px(5), px(1));

    std::string mark = event.in_branch ? "if" : std::to_string(event.seq);
    Colour mark_ink = event.in_branch ? colour::branch : colour::faint;
    if (event.current) mark_ink = colour::text;
    if (event.faulty) std::tie(mark, mark_ink) = std::pair("✗", colour::bad);
    if (event.parts) std::tie(mark, mark_ink) = std::pair("≠", colour::gold);
    text(box.cut_left(number_width, px(10)).cut_top(px(24)), mark, fonts().small, mark_ink, Align::right);
    box.cut_right(px(6));
    if (event.grade.mark != Mark::none) draw_grade(box.cut_right(grade_width()).cut_top(px(24)), event.grade);
    box.cut_top(px(4));
    paragraph(box, event.text, fonts().small, event.yet_to_come ? colour::faint : colour::text);
    return mouse.clicked;
}

void draw_heading(Box& room, const OpenGame& open_game, Zone zone, const Press& press) {
    const Cursor& cursor = open_game.cursor();
    const Round& round = cursor.place().round();
    const bool is_sound = cursor.place().checked().is_sound();
    const Box heading = room.cut_top(px(22), px(2));
    text(heading, round.number == 0 ? "THE START" : "ROUND " + with_commas(round.number), fonts().caption,
         colour::muted);
    text(heading, second_text(round.started(), zone), fonts().small, is_sound ? colour::muted : colour::bad,
         Align::right);

    Box buttons = room.cut_top(px(24), px(6));
    const bool is_over = cursor.branch() || (round.finished() && last_known_round(open_game) >= round.number);
    button_at_left(buttons, {"Copy", "C", "Copy this round as text, with its statement and receipt"}, press, 3);
    button_at_left(buttons, {"Report", "W", "Save it as a web page that checks itself, to send to the player"}, press,
                   3);
    button_at_left(
        buttons,
        {"Save test", "T", cursor.branch() ? "Save the what-if as a regression test" : "Save it as a regression test",
         is_over ? Look::plain : Look::disabled},
        press, 3);
    button_at_left(buttons,
                   is_sound
                       ? KeyButton{"Compare", "X", "Set this game beside another game or log"}
                       : KeyButton{"Engine's round", "E", "Set the first damaged round beside what the engine plays"},
                   press);
}

}  // namespace

void draw_events(Box box, OpenGame& open_game, Zone zone, const Press& press, const Move& move) {
    Box room = pane(box);
    draw_heading(room, open_game, zone, press);
    const std::vector<ShownEvent> events = show_events(open_game);
    draw_event_list(room, "events", events, [&](std::size_t index) {
        move([seq = events[index].seq, along = events[index].in_branch](Cursor& cursor) {
            along ? cursor.go_along_branch(seq) : cursor.go_to_event(seq);
        });
    });
}

void draw_event_list(Box room, const char* id, std::span<const ShownEvent> events,
                     const std::function<void(std::size_t)>& click) {
    room = room.inset(-px(6), 0);
    ImGui::SetCursorScreenPos(room.min());
    ImGui::BeginChild(id, {room.width(), room.height()});
    const float number_width = text_width(std::to_string(events.back().seq), fonts().small) + px(12);
    const float width = room.width() - ImGui::GetStyle().ScrollbarSize;
    std::vector<float> tops{0};
    for (const ShownEvent& event : events)
        tops.push_back(tops.back() + row_height(event, width - number_width - px(16)));
    ImGui::Dummy({1, tops.back()});

    // The list scrolls to the cursor when that or its row moves, and is otherwise left to the wheel.
    const auto current = static_cast<std::size_t>(std::ranges::find_if(events, &ShownEvent::current) - events.begin());
    const std::string place = fmt::format("{} {} {} {}", events.front().seq, current, tops.back(), room.height());
    int& last_place = *ImGui::GetStateStorage()->GetIntRef(0);
    const auto this_place = static_cast<int>(ImGui::GetID(place.c_str()));
    float scrolled = ImGui::GetScrollY();
    if (std::exchange(last_place, this_place) != this_place && current < events.size()) {
        const bool is_in_sight = tops[current] >= scrolled && tops[current + 1] <= scrolled + room.height();
        if (!is_in_sight) scrolled = std::round(tops[current] - room.height() / 2);
        scrolled = std::clamp(scrolled, 0.F, std::max(tops.back() - room.height(), 0.F));
        ImGui::SetScrollY(scrolled);
    }
    for (std::size_t index = 0; index < events.size(); ++index) {
        const float top = room.top - scrolled;
        if (draw_row({room.left, top + tops[index], room.left + width, top + tops[index + 1]}, events[index],
                     number_width))
            click(index);
    }
    ImGui::EndChild();
}

}  // namespace blackjack::inspector
