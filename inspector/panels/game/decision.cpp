#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "inspector/panels/game/panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_value_bar(Box track, double value, Colour ink) {
    fill(track, colour::window, px(2));
    const float middle = track.centre().x;
    const float end = middle + static_cast<float>(std::clamp(value, -1.0, 1.0)) * track.width() / 2;
    fill({std::min(middle, end), track.top, std::max(middle, end), track.bottom}, ink, px(2));
    fill(track.centred(1, track.height() + px(4)), colour::faint);
}

void draw_tile(Box box, Action action, const ShownDecision& decision, const Press& press) {
    const std::string key = upper_case(std::string(1, letter(action)));
    const Touch mouse = decision.pending ? touch(box, name(action)) : Touch{};
    if (mouse.hovered) tooltip(fmt::format("What if: {} ({})", name(action), key));
    if (mouse.clicked) press(key);
    fill(box, mouse.hovered ? colour::hovered : faded(colour::raised, decision.pending ? 255 : 130), px(6));

    const bool best = decision.values && decision.values->shortfall(action) == 0;
    const bool played = decision.played == action;
    if (played) outline(box, best ? colour::good : colour::gold, px(6), px(1.5F));
    Box room = box.inset(px(9), px(6));
    const Box first_line = room.cut_top(px(17));
    text(first_line, capitalised(std::string(name(action))), fonts().small, colour::text);
    text(first_line, decision.values ? fmt::format("{:+.3f}", (*decision.values)[action]) : "…", fonts().caption,
         best ? colour::good : colour::muted, Align::right);

    const std::string note =
        fmt::format("{}{}{}", best ? "best" : "", best && played ? ", " : "", played ? "played" : "");
    const Box track = room.cut_bottom(px(3), px(1));
    text(room, note, fonts().caption, best ? colour::good : colour::gold);
    if (decision.values) draw_value_bar(track, (*decision.values)[action], best ? colour::good : colour::faint);
}

}  // namespace

void draw_decision(Box box, const ShownDecision& decision, bool in_branch, const Press& press) {
    const std::vector<Action> actions = to_list(decision.legal);
    if (actions.empty() && in_branch) {
        Box row = box.inset(0, px(8));
        if (button(row.cut_left(px(200), px(8)), "Deal on from here (Enter)", "")) press("Enter");
        if (button(row.cut_left(px(200)), "Back to the record (Esc)", "")) press("Esc");
    } else if (actions.empty()) {
        fill(box, faded(colour::raised, 90), px(6));
        text(box,
             decision.rests_on_damage ? "No odds: a round of this shoe is damaged"
                                      : "The value of each action shows here at a decision",
             fonts().small, colour::faint, Align::centre);
    }
    const auto count = static_cast<float>(actions.size());
    const float width = (box.width() - px(6) * (count - 1)) / std::max(count, 1.F);
    for (const Action action : actions) draw_tile(box.cut_left(std::floor(width), px(6)), action, decision, press);
}

}  // namespace blackjack::inspector
