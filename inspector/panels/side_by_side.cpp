#include "panels/file_panes.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_side(Box box, const char* id, const ShownSide& side, bool has_line_for_damage,
               const std::function<void(std::size_t)>& go_to) {
    Box title = pane(box.cut_top(px(has_line_for_damage ? 56 : 36), px(6)));
    text(title.cut_top(px(20)), side.name, fonts().strong, colour::text);
    if (!side.damage.empty()) {
        text(title, "✗ " + side.damage + ".", fonts().small, colour::bad);
        if (touch(title, std::string(id) + " damage").hovered) tooltip(side.damage);
    }
    if (side.events.empty()) {
        text(pane(box), "The record has ended before this round.", fonts().body, colour::faint, Align::centre);
        return;
    }
    draw_table(box.cut_top(std::round(box.height() * 0.46F), px(6)), side.table, replay_felt(side.table, side.heading),
               sight_text(side.players_view), {});

    Box room = pane(box);
    const float line_height = paragraph(Box(room).cut_top(px(96)), side.line, fonts().mono, 0);
    paragraph(room.cut_bottom(std::max(line_height, px(32)), px(6)), side.line, fonts().mono, colour::muted);
    draw_event_list(room, id, side.events, go_to);
}

}  // namespace

void draw_sides(Box box, const SideBySide& comparison, const std::function<void(std::size_t)>& go_to) {
    const auto [left, right] = comparison.shown();
    const bool has_damage = !left.damage.empty() || !right.damage.empty();
    draw_side(box.cut_left(std::floor((box.width() - px(6)) / 2), px(6)), "left", left, has_damage, go_to);
    draw_side(box, "right", right, has_damage, go_to);
}

void draw_side_by_side(Box box, const SideBySide& comparison, const Press& press, const Act& act) {
    Box bar = pane(box.cut_top(px(44), px(6)));
    for (const KeyButton& each : {KeyButton{"Close", "Esc", "Back to the game"},
                                  {"Where they part", "Home", "The first event that differs"},
                                  {"↓", "Down", "Next round"},
                                  {"→", "Right", "Next event"},
                                  {"←", "Left", "Previous event"},
                                  {"↑", "Up", "Previous round"}})
        button_at_right(bar, each, press);
    text(bar, comparison.summary(), fonts().strong, colour::gold);
    draw_sides(box, comparison, [&](std::size_t index) {
        act([index](Workspace& workspace) { workspace.comparison()->go_to_index(index); });
    });
}

}  // namespace blackjack::inspector
