#include "inspector/model/workspace/commands.hpp"

#include <algorithm>

#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"
#include "inspector/model/workspace/round_export.hpp"

namespace blackjack::inspector {
namespace {

using Needs = Binding::Needs;

template <Dialog Which>
void show(Workspace& /*workspace*/, const Desktop& desktop, KeyPress /*key*/) {
    desktop.show_dialog(Which);
}

template <auto Step>
void move_cursor(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    (workspace.open_game()->cursor().*Step)(key.direction);
}

template <auto Work>
void on_open_game(Workspace& workspace, const Desktop& /*desktop*/, KeyPress /*key*/) {
    (workspace.open_game()->*Work)();
}

template <auto Work>
void on_workspace(Workspace& workspace, const Desktop& /*desktop*/, KeyPress /*key*/) {
    (workspace.*Work)();
}

void go_to_either_end(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    workspace.open_game()->cursor().go_to_event(key.direction < 0 ? 1 : workspace.open_game()->game().events());
}

void change_speed_or_bet(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    if (workspace.playing()) {
        workspace.change_bet(key.direction);
        return;
    }
    int& speed = workspace.settings.events_per_second;
    speed = std::clamp(key.direction < 0 ? speed / 2 : speed * 2, Settings::slowest, Settings::fastest);
}

void switch_sight(Workspace& workspace, const Desktop& /*desktop*/, KeyPress /*key*/) {
    workspace.open_game()->set_sight(workspace.open_game()->players_view() ? Sight::all_cards : Sight::player);
}

void step_match(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    workspace.open_game()->step_match(key.direction);
}

void act(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    workspace.act(parse_action(key.name).value());
}

void back_out(Workspace& workspace, const Desktop& /*desktop*/, KeyPress /*key*/) {
    if (workspace.playing()) {
        workspace.stop_playing();
    } else if (workspace.open_game() != nullptr) {
        workspace.open_game()->cursor().leave_branch();
    }
}

void copy_round(Workspace& workspace, const Desktop& desktop, KeyPress /*key*/) {
    desktop.copy(round_as_text(*workspace.open_game()));
    workspace.notify("The round is copied as text.");
}

void paste_receipt(Workspace& workspace, const Desktop& desktop, KeyPress /*key*/) {
    workspace.check_receipt(desktop.paste());
}

void zoom(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    int& percent = workspace.settings.zoom_percent;
    percent = std::clamp(percent + 25 * key.direction, Settings::least_zoom, Settings::most_zoom);
}

void quit(Workspace& /*workspace*/, const Desktop& desktop, KeyPress /*key*/) { desktop.quit(); }

constexpr auto table = std::to_array<Binding>({
    {"Step", "Left Right", "Previous or next event", Needs::replay, move_cursor<&Cursor::step>},
    {"Step", "Up Down", "Previous or next round", Needs::replay, move_cursor<&Cursor::step_round>},
    {"Step", "PgUp PgDn", "Previous or next shoe", Needs::replay, move_cursor<&Cursor::step_shoe>},
    {"Step", "Home End", "First or last event", Needs::replay, go_to_either_end},
    {"Step", "G", "Go to a round, event or shoe", Needs::replay, show<Dialog::go_to>},
    {"Step", "Space", "Auto-play, or pause", Needs::replay, on_workspace<&Workspace::toggle_auto_play>},
    {"Step", "- +", "Speed; while playing, the bet", Needs::game, change_speed_or_bet},
    {"Step", "L", "Follow the game live", Needs::replay, on_workspace<&Workspace::toggle_following>},
    {"Study", "V", "Player's view or all cards", Needs::replay, switch_sight},
    {"Study", "M", "Next mistake", Needs::replay, on_open_game<&OpenGame::hunt_mistake>},
    {"Study", "A", "Grade the whole game", Needs::game, on_open_game<&OpenGame::grade_whole_game>},
    {"Study", "/", "Search", Needs::replay, show<Dialog::search>},
    {"Study", ", .", "Previous or next match", Needs::replay, step_match},
    {"Play, or ask what if", "H S D P R I N", "Hit, stand, double, split, surrender, insure, decline", Needs::game,
     act},
    {"Play, or ask what if", "Enter", "Deal the next round", Needs::game, on_workspace<&Workspace::deal>},
    {"Play, or ask what if", "Esc", "Leave the what-if, or stop playing", Needs::nothing, back_out},
    {"Audit", "F", "Go to the first fault", Needs::replay, on_open_game<&OpenGame::go_to_first_fault>},
    {"Audit", "K", "Check a receipt", Needs::replay, show<Dialog::receipt>},
    {"Audit", "Ctrl+V", "Check the receipt on the clipboard", Needs::replay, paste_receipt},
    {"Audit", "T", "Save the round as a regression test", Needs::game, show<Dialog::save_test>},
    {"Audit", "C Ctrl+C", "Copy the round as text", Needs::game, copy_round},
    {"Window", "O Ctrl+O", "Open a database or a log", Needs::nothing, show<Dialog::open>},
    {"Window", "B", "Choose another game in this file", Needs::replay, show<Dialog::games>},
    {"Window", "Ctrl+N", "Play a new game", Needs::nothing, show<Dialog::new_game>},
    {"Window", "Ctrl+D", "Open the demo", Needs::nothing, on_workspace<&Workspace::open_demo>},
    {"Window", "Ctrl+- Ctrl++", "Zoom", Needs::nothing, zoom},
    {"Window", "? F1", "This list", Needs::nothing, show<Dialog::help>},
    {"Window", "Ctrl+Q", "Quit", Needs::nothing, quit},
});

}  // namespace

std::span<const Binding> bindings() { return table; }

void press(Workspace& workspace, const Desktop& desktop, std::string_view key) {
    for (const Binding& binding : table) {
        const auto keys = split(binding.keys, " ");
        const auto found = std::ranges::find(keys, upper_case(key), upper_case);
        if (found == keys.end() || (binding.needs != Needs::nothing && workspace.open_game() == nullptr)) continue;
        workspace.clear_notice();
        workspace.attempt([&] {
            if (binding.needs == Needs::replay && workspace.playing())
                throw Error("You are playing. Press Esc to stop and look back.");
            binding.run(workspace, desktop, {*found, found == keys.begin() ? -1 : 1});
        });
        return;
    }
}

}  // namespace blackjack::inspector
