#include <fmt/format.h>

#include <blackjack/text.hpp>
#include "inspector/panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_section(Box& room, std::string_view title, std::string_view content, Colour ink, float most_height) {
    if (content.empty()) return;
    text(room.cut_top(px(18)), title, fonts().caption, colour::muted);
    room.cut_top(paragraph(Box(room).cut_top(most_height), content, fonts().mono, ink), px(4));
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
    text(room.cut_top(px(20)), fmt::format("✗ FAULT IN THE {}", upper_case(name(fault.check))), fonts().caption,
         colour::bad);
    room.cut_top(paragraph(Box(room).cut_top(px(52)), capitalised(fault.message) + ".", fonts().small, colour::text),
                 px(6));
    Box recorded = room.cut_left(fault.expected.empty() ? room.width() : room.width() / 2 - px(5), px(10));
    draw_section(recorded, "RECORDED", differing_fields(fault.recorded, fault.expected), colour::bad,
                 recorded.height());
    draw_section(room, "EXPECTED", differing_fields(fault.expected, fault.recorded), colour::good, room.height());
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
        text(signer.cut_left(text_width("SIGNED BY", fonts().caption), px(8)), "SIGNED BY", fonts().caption,
             colour::muted);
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
