// A game in play: the table, the bets and the choices, and nothing that an auditor needs.
#include <ranges>

#include <fmt/format.h>

#include "panels/table_panes.hpp"

namespace blackjack::inspector {
namespace {

constexpr Felt felt{rgb(0x6B1A26), rgb(0xFFB4AB), "● RECORDING"};

void draw_bar(Box row, const Workspace& workspace, const Press& press) {
    const Play& play = *workspace.play();
    const Setup& setup = play.setup();
    button_at_right(row, {"Menu", "?", "All that can be done here, with its keys"}, press);
    if (!play.is_stopped) {
        button_at_right(row, {"Stop", "Esc", "See how it went. You can play on afterwards"}, press, 14);
        button_at_right(row, {"Count", "C", "Show or hide the count", on_if(workspace.settings.shows_count)}, press);
        button_at_right(row, {"Chart", "T", "Show or hide the chart", on_if(workspace.settings.shows_chart)}, press);
        button_at_right(row,
                        {"Hint", "V", "What each action is worth",
                         play.game().awaits() == Awaited::action ? on_if(play.shows_hint) : Look::disabled},
                        press, 14);
    }
    row.cut_left(px(6));
    text_at_left(row, chips_in_hand_text(play), fonts().title, colour::text, 20);
    std::string note = setup.label.empty() ? "" : printable(setup.label) + "  ·  ";
    note += kind_of_game_text(setup);
    if (const std::string bets = bets_text(setup.limits); !bets.empty()) note += "  ·  " + bets;
    text(row, note, fonts().small, colour::muted);
}

void draw_bets(Box& row, const Play& play, const Press& press, const Act& act) {
    const bool has_several = play.bets().size() > 1;
    const auto choose = [&](std::optional<BoxNumber> box) {
        act([box](Workspace& workspace) { workspace.play()->choose_box(box); });
    };
    key_button(row.cut_left(px(40), px(4)), {"−", "-", "Lower the bet"}, press);
    key_button(row.cut_left(px(40), px(10)), {"+", "+", "Raise the bet"}, press);
    if (has_several &&
        button(row.cut_left(px(44), px(4)), "All", "Bet the same on every box", on_if(!play.chosen_box())))
        choose(std::nullopt);
    const float width = std::min(px(130), std::floor(row.width() / static_cast<float>(play.bets().size())) - px(4));
    for (const auto& [box, typed] : play.bets() | std::views::reverse) {
        if (draw_typed_number(row.cut_left(width, px(4)), has_several ? fmt::format("BOX {}", box) : "BET",
                              typed.text(), play.chosen_box().value_or(box) == box))
            choose(box);
    }
}

void draw_controls(Box room, const Play& play, const ShownDecision& decision, const Press& press, const Act& act) {
    const Occasion occasion(play.game().state().seq);
    Box row = room.cut_top(px(48), px(6));
    if (decision.pending && play.shows_hint) return draw_decision(row, decision, "Play", press);
    if (decision.pending) return draw_actions(row, decision.legal, press);
    if (const auto ending = play.game().ending()) {
        key_button(row.cut_right(px(170), px(12)), {.label = "How it went (Esc)", .key = "Esc", .look = Look::primary},
                   press);
        paragraph(row, capitalised(message(*ending)) + ".", fonts().body, colour::gold);
        return;
    }
    key_button(play.takes_bets() ? row.cut_right(px(150), px(8)) : row,
               {.label = "Deal (Enter)", .key = "Enter", .look = Look::primary}, press);
    if (!play.takes_bets()) return;
    draw_bets(row, play, press, act);
    draw_keypad(room, "", press);
}

void draw_stopped(Box screen, const Workspace& workspace, const Press& press) {
    const Play& play = *workspace.play();
    const std::array<KeyButton, 4> buttons{{{"Review (Enter)", "Enter", "", Look::primary},
                                            play.game().ending() ? KeyButton{"New game (Ctrl+N)", "Ctrl+N"}
                                                                 : KeyButton{"Keep playing (K)", "K", "", Look::on},
                                            {"Drill mistakes (Y)", "Y"},
                                            {"Copy receipt (C)", "C"}}};
    draw_summary(draw_cloth(screen, {felt.cloth, felt.ink, "STOPPED"}), show_summary(play, *workspace.open_game()),
                 buttons, press);
}

}  // namespace

void draw_playing(Box screen, const Workspace& workspace, const Press& press, const Act& act) {
    const Play& play = *workspace.play();
    OpenGame& open_game = *workspace.open_game();
    const Settings& settings = workspace.settings;
    draw_bar(pane(screen.cut_top(px(44), px(6))).inset(-px(4), -px(1)), workspace, press);
    if (play.is_stopped) return draw_stopped(screen, workspace, press);

    if (settings.shows_chart)
        draw_chart(screen, show_chart(play, open_game.yardstick(), settings.shows_count), play.setup().rules.opponent);
    Box controls = pane(screen.cut_bottom(px(154), px(6)));
    if (settings.shows_count)
        draw_shoe(screen.cut_bottom(px(76), px(6)), show_shoe(open_game, *settings.count_system), press, {});
    const ShownDecision decision = show_decision(open_game);
    draw_note(screen, play.shows_hint ? decision.hint : decision.note);
    ShownTable table = show_table(open_game);
    table.balance.clear();  // it stands in the bar
    draw_table(screen, table, table.damaged ? replay_felt(table, "") : felt, "", {});

    const bool has_begun = play.game().state().round > 0;
    const Story welcome{
        play.takes_bets() ? "Place your bet" : "Ready to deal",
        play.takes_bets() ? "Type it, or use the buttons." : "These rules have no bets: each round is for one chip."};
    draw_story(controls.cut_top(px(50), px(6)), has_begun ? show_heading(open_game) : welcome, decision,
               show_record(open_game).damage);
    draw_controls(controls, play, decision, press, act);
}

}  // namespace blackjack::inspector
