#include <fmt/format.h>

#include "panels/table_panes.hpp"

namespace blackjack::inspector {

void draw_actions(Box row, ActionSet legal, const Press& press) {
    const std::vector<Action> actions = to_list(legal);
    const float width = std::floor((row.width() + px(6)) / static_cast<float>(actions.size())) - px(6);
    for (const Action action : actions) {
        const std::string label = fmt::format("{} ({})", capitalised(std::string(name(action))), key_of(action));
        key_button(row.cut_left(width, px(6)), {.label = label, .key = key_of(action), .look = Look::primary}, press);
    }
}

void draw_keypad(Box row, std::string_view other_keys, const Press& press) {
    const std::string keys = fmt::format("1 2 3 4 5 6 7 8 9 0 {}", other_keys);
    for (const std::string_view key : split(keys, " "))
        key_button(row.cut_left(px(34), px(3)), {typeset(std::string(key)), key}, press);
    button_at_left(row, {"Delete", "Backspace"}, press);
}

bool draw_typed_number(Box box, std::string_view title, std::string_view typed, bool is_active) {
    const Touch mouse = touch(box, fmt::format("number {}", title));
    fill(box, mouse.hovered ? colour::hovered : colour::window, px(6));
    if (is_active) outline(box, colour::accent, px(6), px(1.5F));
    Box room = box.inset(px(8), px(4));
    text(room.cut_top(px(15)), title, fonts().caption, is_active ? colour::accent : colour::muted, Align::centre);
    text(room, typeset(std::string(typed)), fonts().strong, colour::text, Align::centre);
    return mouse.clicked;
}

void draw_summary(Box screen, const ShownSummary& summary, std::span<const KeyButton> buttons, const Press& press) {
    const float width = px(680);
    float height = px(142);
    for (const std::string& line : summary.lines)
        height += paragraph({0, 0, width - px(56), screen.height()}, line, fonts().body, 0) + px(8);
    // It grows upwards, so that no button moves when the grades come in.
    Box box = screen.centred(width, px(300));
    box.top = box.bottom - height;
    fill(box, colour::pane, px(10));
    outline(box, colour::hovered, px(10), px(1));

    Box room = box.inset(px(28), px(22));
    text(room.cut_top(px(32), px(12)), summary.headline, fonts().title, colour::text);
    Box row = room.cut_bottom(px(40));
    for (const std::string& line : summary.lines) paragraph_at_top(room, line, fonts().body, colour::muted, 8);
    const float each_width = std::floor((row.width() + px(6)) / static_cast<float>(buttons.size())) - px(6);
    for (const KeyButton& each : buttons) key_button(row.cut_left(each_width, px(6)), each, press);
}

}  // namespace blackjack::inspector
