#include <fmt/format.h>

#include "engine/analysis/grading/remarks.hpp"
#include <blackjack/text.hpp>
#include "inspector/panels/game_panes.hpp"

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
    if (!decision.values) {
        text(room, key_of(action), fonts().caption, colour::faint);
        return;
    }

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
    const Box label = box.cut_right(px(56), px(4));
    if (decision.values) paragraph(label, "value per chip staked", fonts().small, colour::faint);
    const auto count = static_cast<float>(actions.size());
    const float width = std::floor((box.width() - px(5) * count) / count);
    for (const Action action : actions) draw_tile(box.cut_left(width, px(5)), action, decision, purpose, press);
}

void draw_what_if_end(Box box, const Press& press) {
    Box row = box.inset(0, px(8));
    if (button(row.cut_left(px(200), px(8)), "Deal on from here (Enter)", "")) press("Enter");
    if (button(row.cut_left(px(200)), "Back to the record (Esc)", "")) press("Esc");
}

void draw_retry_controls(Box box, const Retry& retry, const Press& press) {
    if (button(box.cut_right(button_width("Stop (Esc)"), px(6)), "Stop (Esc)", "")) press("Esc");
    const std::string_view step = retry.number() == retry.count() ? "Finish" : "Next";
    if (button(box.cut_right(px(130), px(8)), fmt::format("{} (Enter)", retry.answer() ? step : "Skip"), "",
               retry.answer() ? Look::primary : Look::plain))
        press("Enter");
    text(box, fmt::format("Mistake {} of {}, costliest first", retry.number(), retry.count()), fonts().small,
         colour::muted);
}

}  // namespace blackjack::inspector
