#include <fmt/format.h>

#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_value_bar(Box track, double value, Colour ink) {
    fill(track, colour::window, px(2));
    const float middle = track.centre().x;
    const float end = middle + static_cast<float>(std::clamp(value, -1.0, 1.0)) * track.width() / 2;
    fill({std::min(middle, end), track.top, std::max(middle, end), track.bottom}, ink, px(2));
    fill(track.centred(1, track.height() + px(4)), colour::faint);
}

void draw_tile(Box box, Action action, const ShownDecision& decision, std::string_view purpose, const Press& press) {
    const Touch mouse = decision.pending ? touch(box, name(action)) : Touch{};
    if (mouse.hovered) tooltip(fmt::format("{}: {} ({})", purpose, name(action), key_of(action)));
    if (mouse.clicked) press(key_of(action));
    fill(box, mouse.hovered ? colour::hovered : faded(colour::raised, decision.pending ? 255 : 130), px(6));
    Box room = box.inset(px(8), px(5));
    const Box first_line = room.cut_top(px(18));
    text(first_line, capitalised(std::string(name(action))), fonts().small, colour::text);
    if (decision.pending && decision.played != action)
        text(first_line, key_of(action), fonts().caption, colour::faint, Align::right);
    if (!decision.values) return;

    const ActionValues& values = *decision.values;
    const bool is_best = values.shortfall(action) == 0;
    const bool is_good = is_best || action == decision.advised;
    draw_value_bar(room.cut_bottom(px(3), px(1)), values[action], is_good ? colour::good : colour::faint);
    text(room, typeset(signed_text(values[action], 3)), fonts().caption, is_good ? colour::good : colour::muted);
    if (is_good) text(room, is_best ? "best" : "chart", fonts().caption, colour::good, Align::right);
    if (decision.played != action) return;
    const Severity severity = severity_of(values.shortfall(action, decision.advised));
    outline(box, colour_of(severity), px(6), px(1.5F));
    text(first_line, mark_of(severity), fonts().caption, colour_of(severity), Align::right);
    if (!is_good) text(room, "played", fonts().caption, colour_of(severity), Align::right);
}

}  // namespace

void draw_decision(Box box, const ShownDecision& decision, std::string_view purpose, const Press& press) {
    const std::vector<Action> actions = to_list(decision.legal);
    if (actions.empty()) {
        fill(box, faded(colour::raised, 90), px(6));
        text(box,
             decision.rests_on_damage ? "No odds: a round of this shoe is damaged"
                                      : "The value of each action shows here at a decision",
             fonts().small, colour::faint, Align::centre);
        return;
    }
    const Box label = box.cut_right(px(76), px(4));
    if (decision.values) paragraph(label.inset(0, px(7)), "average win per chip", fonts().small, colour::faint);
    const auto count = static_cast<float>(actions.size());
    const float width = std::floor((box.width() - px(5) * count) / count);
    for (const Action action : actions) draw_tile(box.cut_left(width, px(5)), action, decision, purpose, press);
}

void draw_what_if_end(Box box, const Press& press) {
    Box row = box.inset(0, px(8));
    if (button(row.cut_left(px(200), px(8)), "Deal on from here (Enter)", "")) press("Enter");
    if (button(row.cut_left(px(200)), "Back to the record (Esc)", "")) press("Esc");
}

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
    button_at_right(box, {"Live", "L", "Follow the game as it is played", on_if(workspace.following())}, press, 3);
    button_at_right(box, {"Player's view", "V", "Show only what the player could see", on_if(open_game.players_view())},
                    press, 3);
    button_at_right(box, {"Mistake ▸", "M", "Go to the next mistake", on_if(open_game.waits_for_grades())}, press, 3);
    button_at_right(box, {"◂", "Shift+M", "Go to the previous mistake"}, press, 3);
    const int speed = workspace.settings.events_per_second;
    const Box speed_box = box.cut_right(px(50), px(6));
    if (button(speed_box, fmt::format("{}/s", speed),
               "Auto-play's speed: click for faster, right-click for slower (+, -)"))
        press("+");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) press("-");
    draw_slider(box, open_game, move);
}

}  // namespace blackjack::inspector
