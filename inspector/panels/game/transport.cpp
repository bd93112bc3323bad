#include <fmt/format.h>

#include "inspector/panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

enum class Icon : std::uint8_t { to_round, to_event, play, pause };

void draw_icon(Box box, Icon icon, float direction) {
    const ImVec2 centre = box.centre();
    const float size = px(5);
    const auto bar = [&](float x) {
        fill({centre.x + x - px(1), centre.y - size, centre.x + x + px(1), centre.y + size}, colour::text);
    };
    const ImVec2 tip{centre.x + direction * size * 0.8F, centre.y};
    const ImVec2 upper{centre.x - direction * size * 0.6F, centre.y - size};
    const ImVec2 lower{upper.x, centre.y + size};
    if (icon == Icon::pause) {
        bar(-px(3));
        bar(px(3));
    } else if (icon == Icon::play) {
        canvas().AddTriangleFilled({upper.x, upper.y - px(1)}, {tip.x + px(2), tip.y}, {lower.x, lower.y + px(1)},
                                   colour::text);
    } else {
        for (const ImVec2 end : {upper, lower})
            canvas().AddLine({end.x, end.y - 0.5F}, {centre.x + direction * px(2), centre.y - 0.5F}, colour::text,
                             px(2));
        if (icon == Icon::to_round) bar(direction * px(6));
    }
}

void draw_slider(Box box, const OpenGame& open_game, const Move& move) {
    const Box track = box.inset(px(8), 0);
    const auto span = static_cast<double>(std::max<Seq>(open_game.game().events(), 2) - 1);
    if (const Touch mouse = touch(track, "slider"); mouse.held) {
        move([seq = 1 + std::llround(mouse.across * span)](Cursor& cursor) { cursor.go_to_event(seq); });
    }
    const float share =
        std::clamp(static_cast<float>((static_cast<double>(open_game.cursor().place().seq()) - 1) / span), 0.F, 1.F);
    Box line = track.centred(track.width(), px(4));
    fill(line, colour::hovered, px(2));
    fill(line.cut_left(line.width() * share), colour::accent, px(2));
    canvas().AddCircleFilled(track.at(share, 0.5F), px(7), colour::text, 24);
}

}  // namespace

void draw_transport(Box box, const Workspace& workspace, const Press& press, const Move& move) {
    const auto step_button = [&](Icon icon, float direction, std::string_view key, std::string_view tip) {
        const Box place = box.cut_left(px(34), px(3));
        if (button(place, "", tip, icon == Icon::pause ? Look::on : Look::plain)) press(key);
        draw_icon(place, icon, direction);
    };
    step_button(Icon::to_round, -1, "Up", "Previous round (Up)");
    step_button(Icon::to_event, -1, "Left", "Previous event (Left)");
    step_button(workspace.auto_playing() ? Icon::pause : Icon::play, 1, "Space", "Auto-play (Space)");
    step_button(Icon::to_event, 1, "Right", "Next event (Right)");
    step_button(Icon::to_round, 1, "Down", "Next round (Down)");

    const OpenGame& open_game = *workspace.open_game();
    const auto side_button = [&](std::string_view label, std::string_view key, std::string_view tip, bool on) {
        if (button(box.cut_right(button_width(label), px(3)), label, tip, on ? Look::on : Look::plain)) press(key);
    };
    side_button("Live", "L", "Follow the game as it is played (L)", workspace.following());
    side_button("Player's view", "V", "Show only what the player could see (V)", open_game.players_view());
    side_button("Mistake ▸", "M", "Go to the next mistake (M)", open_game.waits_for_grades());
    side_button("◂", "Shift+M", "Go to the previous mistake (Shift+M)", false);
    const int speed = workspace.settings.events_per_second;
    const Box speed_box = box.cut_right(px(50), px(6));
    if (button(speed_box, fmt::format("{}/s", speed),
               "Auto-play's speed: click for faster, right-click for slower (+, -)"))
        press("+");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) press("-");
    draw_slider(box, open_game, move);
}

}  // namespace blackjack::inspector
