#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "inspector/panels/game/panes.hpp"
#include "store/rounds/tally_text.hpp"

namespace blackjack::inspector {

void draw_play_controls(Box box, const Workspace& workspace, const Press& press) {
    const OpenGame& open_game = *workspace.open_game();
    const PlayerView view = player_view(open_game.cursor().state());
    Box footer = box.cut_bottom(px(30), px(6));
    if (button(footer.cut_right(button_width("Stop playing (Esc)"), px(8)), "Stop playing (Esc)", "")) press("Esc");
    if (view.rules.boxes > 1 && !view.legal.empty())
        text(footer.cut_left(px(110)), fmt::format("▸ Box {} to play", view.box), fonts().small, colour::gold);
    text(footer, tally_text(workspace.tally(), view.rules), fonts().small, colour::muted);

    const std::vector<Action> actions = to_list(view.legal);
    const float width =
        std::floor((box.width() + px(6)) / static_cast<float>(std::max<std::size_t>(actions.size(), 1))) - px(6);
    for (const Action action : actions) {
        const std::string key = upper_case(std::string(1, letter(action)));
        if (button(box.cut_left(width, px(6)), fmt::format("{} ({})", capitalised(std::string(name(action))), key), "",
                   Look::primary))
            press(key);
    }
    if (!actions.empty()) return;
    if (view.rules.betting) {
        if (button(box.cut_left(px(44), px(4)), "–", "Lower the bet (-)")) press("-");
        text(box.cut_left(px(view.rules.boxes > 1 ? 130 : 90), px(4)),
             "Bet " + money_text(workspace.bet()) + (view.rules.boxes > 1 ? " each" : ""), fonts().strong, colour::text,
             Align::centre);
        if (button(box.cut_left(px(44), px(10)), "+", "Raise the bet (+)")) press("+");
    }
    if (button(box, "Deal (Enter)", "", Look::primary)) press("Enter");
}

}  // namespace blackjack::inspector
