#include <fmt/format.h>

#include "inspector/panels/game_panes.hpp"
#include "store/rounds/tally_text.hpp"

namespace blackjack::inspector {
namespace {

void draw_actions(Box box, ActionSet legal, const Press& press) {
    const std::vector<Action> actions = to_list(legal);
    const float width = std::floor((box.width() + px(6)) / static_cast<float>(actions.size())) - px(6);
    for (const Action action : actions) {
        const std::string label = fmt::format("{} ({})", capitalised(std::string(name(action))), key_of(action));
        if (button(box.cut_left(width, px(6)), label, "", Look::primary)) press(key_of(action));
    }
}

void draw_bet(Box& box, Money bet, bool has_boxes, const Press& press) {
    if (button(box.cut_left(px(44), px(4)), "−", "Lower the bet (-)")) press("-");
    text(box.cut_left(px(has_boxes ? 130 : 90), px(4)), "Bet " + money_text(bet) + (has_boxes ? " each" : ""),
         fonts().strong, colour::text, Align::centre);
    if (button(box.cut_left(px(44), px(10)), "+", "Raise the bet (+)")) press("+");
}

}  // namespace

void draw_play_controls(Box box, const Workspace& workspace, const ShownDecision& decision, const Press& press) {
    const Sitting& sitting = *workspace.sitting();
    const Rules& rules = workspace.open_game()->game().setup().rules;
    Box footer = box.cut_bottom(px(30), px(6));
    if (button(footer.cut_right(button_width("Stop playing (Esc)"), px(6)), "Stop playing (Esc)", "")) press("Esc");
    if (decision.pending && button(footer.cut_right(button_width("Hint (V)"), px(8)), "Hint (V)",
                                   "What each action is worth", sitting.shows_hint() ? Look::on : Look::plain))
        press("V");
    text(footer, typeset(tally_text(sitting.tally(), rules)), fonts().small, colour::muted);

    if (decision.pending && sitting.shows_hint()) {
        draw_decision(box, decision, "Play", press);
    } else if (decision.pending) {
        draw_actions(box, decision.legal, press);
    } else {
        if (rules.betting) draw_bet(box, sitting.bet(), rules.boxes > 1, press);
        if (button(box, "Deal (Enter)", "", Look::primary)) press("Enter");
    }
}

}  // namespace blackjack::inspector
