// The window while the table has it: a game in play, or a drill.
#pragma once

#include "model/shown_play.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {

void draw_playing(Box screen, const Workspace& workspace, const Press& press, const Act& act);
void draw_drill(Box screen, const Practice& practice, const Press& press);

// What the two share.

/// It takes its room from the right of the screen. There may be no chart yet.
void draw_chart(Box& screen, const std::optional<ShownChart>& shown, Opponent opponent);
void draw_actions(Box row, ActionSet legal, const Press& press);
/// The digits, these other keys, and Backspace.
void draw_keypad(Box row, std::string_view other_keys, const Press& press);
/// Says whether it was clicked.
bool draw_typed_number(Box box, std::string_view title, std::string_view typed, bool is_active);
void draw_summary(Box screen, const ShownSummary& summary, std::span<const KeyButton> buttons, const Press& press);

}  // namespace blackjack::inspector
