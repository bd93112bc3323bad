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

void draw_heading(Box& room, const OpenGame& open_game, const Press& press) {
    const Cursor& cursor = open_game.cursor();
    const Round& round = cursor.place().round();
    const bool is_sound = cursor.place().checked().is_sound();
    const Box heading = room.cut_top(px(22), px(2));
    text(heading, round.number == 0 ? "THE START" : "ROUND " + with_commas(round.number), fonts().caption,
         colour::muted);
    text(heading, second_text(round.started(), Zone::utc), fonts().small, is_sound ? colour::muted : colour::bad,
         Align::right);

    Box buttons = room.cut_top(px(24), px(6));
    const auto add = [&](std::string_view label, std::string_view tip, std::string_view key, bool is_live) {
        if (button(buttons.cut_left(button_width(label), px(3)), label, tip, is_live ? Look::plain : Look::disabled))
            press(key);
    };
    add("Copy", "Copy this round as text, with its time, faults and receipt (C)", "C", true);
    add(cursor.branch() ? "Save what-if" : "Save as test", "Save it as a regression test (T)", "T",
        cursor.branch() || (round.finished() && last_known_round(open_game) >= round.number));
    if (is_sound) {
        add("Compare", "Set this game beside another game or log (X)", "X", true);
    } else {
        add("Beside the engine", "Set the first faulty round beside what the engine plays (E)", "E", true);
    }
}

}  // namespace

void draw_events(Box box, OpenGame& open_game, const Press& press, const Move& move) {
    Box room = pane(box);
    draw_heading(room, open_game, press);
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
    const float width = ImGui::GetContentRegionAvail().x;
    // The list scrolls to the cursor when that moves, and is otherwise left to the wheel.
    const auto current = std::ranges::find_if(events, &ShownEvent::current);
    const std::string place = fmt::format("{} {} {}", events.front().seq, current - events.begin(), events.size());
    const bool moved = ImGui::GetStateStorage()->GetInt(0) != static_cast<int>(ImGui::GetID(place.c_str()));
    ImGui::GetStateStorage()->SetInt(0, static_cast<int>(ImGui::GetID(place.c_str())));
    float top = room.top - ImGui::GetScrollY();
    for (std::size_t index = 0; index < events.size(); ++index) {
        const ShownEvent& event = events[index];
        const Box row{room.left, top, room.left + width, top + row_height(event, width - number_width - px(16))};
        if (draw_row(row, event, number_width)) click(index);
        if (event.current && moved && (row.top < room.top || row.bottom > room.bottom))
            ImGui::SetScrollFromPosY(row.centre().y - room.top);
        top = row.bottom;
    }
    ImGui::EndChild();
}

namespace {

void draw_section(Box& room, std::string_view title, std::string_view content, Colour ink, float most_height) {
    if (content.empty()) return;
    text(room.cut_top(px(18)), title, fonts().caption, colour::muted);
    paragraph_at_top(room, content, fonts().mono, ink, 4, most_height);
}

/// The fields in which one line of JSON differs from another; any other text as it is.
std::string differing_fields(std::string_view line, std::string_view other) {
    if (!line.starts_with('{') || !other.starts_with('{')) return std::string(line);
    const auto others = split(other, "{,}");
    std::string fields;
    for (const std::string_view field : split(line, "{,}")) {
        if (std::ranges::find(others, field) == others.end()) fields.append(fields.empty() ? "" : ", ").append(field);
    }
    return fields.empty() ? "(left out)" : replace_all(replace_all(fields, "\"", ""), ":", " ");
}

void draw_fault(Box room, const Fault& fault) {
    text(room.cut_top(px(20)), fmt::format("✗ FAULT IN THE {}", upper_case(name(fault.check()))), fonts().caption,
         colour::bad);
    paragraph_at_top(room, capitalised(message(fault)) + ".", fonts().small, colour::text, 6, px(52));
    Box recorded = room.cut_left(fault.expected.empty() ? room.width() : room.width() / 2 - px(5), px(10));
    draw_section(recorded, "RECORDED", differing_fields(exhibit_text(fault.recorded), exhibit_text(fault.expected)),
                 colour::bad, recorded.height());
    draw_section(room, "EXPECTED", differing_fields(exhibit_text(fault.expected), exhibit_text(fault.recorded)),
                 colour::good, room.height());
}

}  // namespace

float height_of_record(const ShownRecord& record, float width) {
    const auto section = [&](std::string_view content) {
        constexpr float endless = 1e6;
        return content.empty() ? 0 : px(18 + 4) + paragraph({0, 0, width - px(24), endless}, content, fonts().mono, 0);
    };
    return px(16) + section(record.row) + section(record.seal) + (record.signer.empty() ? 0 : px(18));
}

void draw_record(Box box, const ShownRecord& record) {
    Box room = pane(box);
    if (record.fault) {
        outline(box, colour::bad, px(8), px(1));
        draw_fault(room, *record.fault);
        return;
    }
    if (!record.signer.empty()) {
        Box signer = room.cut_bottom(px(18));
        text_at_left(signer, "SIGNED BY", fonts().caption, colour::muted, 8);
        text(signer, record.signer, fonts().mono, colour::good);
        if (touch(signer, "signer").hovered) tooltip(record.signer);
    }
    // Only a long stack of cards makes a row too long for the pane, and then it scrolls.
    const float height =
        std::max(room.height(), height_of_record(record, box.width()) - (box.height() - room.height()));
    ImGui::SetCursorScreenPos(room.min());
    ImGui::BeginChild("record", {room.width() + px(10), room.height()});
    room.top -= ImGui::GetScrollY();
    room.bottom = room.top + height;
    ImGui::Dummy({1, height});
    draw_section(room, "RAW ROW", record.row, colour::text, room.height());
    draw_section(room, "SEAL, AS A RECEIPT", record.seal, colour::accent, room.height());
    ImGui::EndChild();
}

}  // namespace blackjack::inspector
