#include "model/commands.hpp"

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
        workspace.play()->change_bet(key.direction);
        return;
    }
    int& speed = workspace.settings.events_per_second;
    speed = std::clamp(key.direction < 0 ? speed / 2 : speed * 2, Settings::slowest, Settings::fastest);
}

void switch_sight(Workspace& workspace, const Desktop& /*desktop*/, KeyPress /*key*/) {
    workspace.open_game()->set_sight(workspace.open_game()->players_view() ? Sight::all_cards : Sight::player);
}

void next_count_system(Workspace& workspace, const Desktop& /*desktop*/, KeyPress /*key*/) {
    const CountSystem*& system = workspace.settings.count_system;
    system = system == &count_systems().back() ? &count_systems().front() : system + 1;
}

template <auto Step>
void navigate(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    Step(workspace, key.direction);
}

template <auto Step>
void move_comparison(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    (workspace.comparison()->*Step)(key.direction);
}

void go_to_parting(Workspace& workspace, int /*direction*/) { workspace.comparison()->go_to_parting(); }

GameList& list_of(const Workspace& workspace) { return workspace.open_file()->games(); }

void step_game(Workspace& workspace, int direction) { list_of(workspace).move_selection(direction); }

void step_page(Workspace& workspace, int direction) {
    list_of(workspace).move_selection(direction * list_of(workspace).rows_in_a_page);
}

void step_to_end(Workspace& workspace, int direction) {
    list_of(workspace).move_selection(direction * std::ssize(list_of(workspace).rows()));
}

void step_sort(Workspace& workspace, int direction) { list_of(workspace).sort_by_neighbour(direction); }
void reverse_sort(Workspace& workspace, int /*direction*/) {
    list_of(workspace).sort_by(list_of(workspace).sorted_by());
}
void open_selected(Workspace& workspace, int /*direction*/) { workspace.choose_game(workspace.current_game()); }
void next_finding(Workspace& workspace, int /*direction*/) {
    go_to_finding(workspace, workspace.open_file()->current_finding + 1);
}
void run_tests(Workspace& workspace, int /*direction*/) { workspace.open_file()->start_statistics(); }
void next_fault(Workspace& workspace, int /*direction*/) { step_fault(workspace, 1); }

void next_tab(Workspace& workspace, int /*direction*/) {
    Tab& tab = workspace.open_file()->tab;
    tab = tab == Tab::faults ? Tab::usual : static_cast<Tab>(static_cast<int>(tab) + 1);
    if (tab == Tab::mistakes && workspace.view() != View::game) tab = Tab::matches;
}

void hunt_mistake(Workspace& workspace, int direction) { workspace.open_game()->hunt_mistake(direction); }
void toggle_hint(Workspace& workspace, int /*direction*/) {
    workspace.play()->shows_hint = !workspace.play()->shows_hint;
}

void sum_up_mistakes(Workspace& workspace, int /*direction*/) {
    workspace.open_game()->grade_whole_game();
    Tab& tab = workspace.open_file()->tab;
    tab = tab == Tab::mistakes ? Tab::usual : Tab::mistakes;
}

void act(Workspace& workspace, const Desktop& /*desktop*/, KeyPress key) {
    workspace.act(parse_action(key.name).value());
}

void back_out(Workspace& workspace, const Desktop& /*desktop*/, KeyPress /*key*/) {
    if (workspace.playing()) {
        workspace.stop_playing();
    } else if (workspace.retrying()) {
        workspace.notify(workspace.open_game()->end_retry());
    } else if (workspace.comparing() || workspace.view() == View::comparison) {
        workspace.close_comparison();
    } else if (workspace.view() == View::game) {
        workspace.open_game()->call_off_waits();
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
    {"Study", "V", "While playing, a hint", Needs::playing, navigate<toggle_hint>},
    {"Study", "V", "Player's view or all cards", Needs::replay, switch_sight},
    {"Study", "A", "Accuracy and worst mistakes", Needs::game, navigate<sum_up_mistakes>},
    {"Study", "Shift+M M", "Previous or next mistake", Needs::replay, navigate<hunt_mistake>},
    {"Study", "Y", "Retry my mistakes", Needs::replay, on_open_game<&OpenGame::ask_for_retry>},
    {"Study", "U", "Count by another system", Needs::game, next_count_system},
    {"Play, or ask what if", "H S D", "Hit, stand or double", Needs::game, act},
    {"Play, or ask what if", "P R", "Split or surrender", Needs::game, act},
    {"Play, or ask what if", "I N", "Insure or decline", Needs::game, act},
    {"Play, or ask what if", "Enter", "Deal the next round", Needs::game, on_workspace<&Workspace::deal>},
    {"Play, or ask what if", "Esc", "Leave it, or stop playing", Needs::nothing, back_out},
    {"The list of games", "B", "Show the list", Needs::file, on_workspace<&Workspace::show_list>},
    {"The list of games", "Up Down", "Select a game", Needs::list, navigate<step_game>},
    {"The list of games", "PgUp PgDn", "Previous or next page", Needs::list, navigate<step_page>},
    {"The list of games", "Home End", "Top or bottom", Needs::list, navigate<step_to_end>},
    {"The list of games", "Enter", "Open the game", Needs::list, navigate<open_selected>},
    {"The list of games", "G", "Pick by number, date or rules", Needs::list, show<Dialog::games>},
    {"The list of games", "Left Right", "Sort by another column", Needs::list, navigate<step_sort>},
    {"The list of games", "Space", "Turn the order round", Needs::list, navigate<reverse_sort>},
    {"The list of games", "N", "Next finding or test", Needs::list, navigate<next_finding>},
    {"The list of games", "A", "Run the tests, or again", Needs::list, navigate<run_tests>},
    {"Audit", "F", "Next fault, in any game", Needs::file, navigate<next_fault>},
    {"Audit", "[ ]", "Previous or next fault", Needs::file, navigate<step_fault>},
    {"Audit", "/ Ctrl+F", "Search the file", Needs::file, show<Dialog::search>},
    {"Audit", ", .", "Previous or next match", Needs::file, navigate<step_match>},
    {"Audit", "Tab", "The next list in the side pane", Needs::file, navigate<next_tab>},
    {"Audit", "K", "Check a receipt", Needs::file, show<Dialog::receipt>},
    {"Audit", "Ctrl+V", "Check a receipt just copied", Needs::file, paste_receipt},
    {"Audit", "T", "Save the round as a test", Needs::game, show<Dialog::save_test>},
    {"Audit", "W", "Save a report as a web page", Needs::game, show<Dialog::save_report>},
    {"Audit", "C Ctrl+C", "Copy the round as text", Needs::game, copy_round},
    {"Side by side", "X", "Compare with a game or log", Needs::file, show<Dialog::compare>},
    {"Side by side", "E", "Compare with the engine", Needs::file, on_workspace<&Workspace::compare_with_engine>},
    {"Side by side", "Left Right", "Previous or next event", Needs::comparison, move_comparison<&SideBySide::step>},
    {"Side by side", "Up Down", "Previous or next round", Needs::comparison, move_comparison<&SideBySide::step_round>},
    {"Side by side", "Home", "Back to where they part", Needs::comparison, navigate<go_to_parting>},
    {"Window", "O Ctrl+O", "Open a database or a log", Needs::nothing, show<Dialog::open>},
    {"Window", "Ctrl+G", "Pick another game", Needs::file, show<Dialog::games>},
    {"Window", "Ctrl+N", "Play a new game", Needs::nothing, show<Dialog::new_game>},
    {"Window", "Ctrl+R", "Resume this game", Needs::file, show<Dialog::resume>},
    {"Window", "Ctrl+D", "Open the demo", Needs::nothing, on_workspace<&Workspace::open_demo>},
    {"Window", "Ctrl+- Ctrl++", "Zoom", Needs::nothing, zoom},
    {"Window", "? F1", "This list", Needs::nothing, show<Dialog::help>},
    {"Window", "Ctrl+Q", "Quit", Needs::nothing, quit},
});

bool applies(Needs needs, const Workspace& workspace) {
    const View view = workspace.view();
    switch (needs) {
    case Needs::nothing: return true;
    case Needs::file: return view != View::welcome;
    case Needs::list: return view == View::list;
    case Needs::comparison: return view == View::comparison;
    case Needs::playing: return workspace.playing();
    case Needs::game:
    case Needs::replay: break;
    }
    return view == View::game;
}

}  // namespace

std::span<const Binding> bindings() { return table; }

void press(Workspace& workspace, const Desktop& desktop, std::string_view key) {
    for (const Binding& binding : table) {
        const auto keys = split(binding.keys, " ");
        const auto found = std::ranges::find(keys, upper_case(key), upper_case);
        if (found == keys.end() || !applies(binding.needs, workspace)) continue;
        workspace.clear_notice();
        workspace.attempt([&] {
            if ((binding.needs == Needs::replay || binding.needs == Needs::file) && workspace.holds_cursor())
                throw Error(workspace.playing() ? "You are playing. Press Esc to stop and look back."
                                                : "You are retrying mistakes. Press Esc to stop.");
            binding.run(workspace, desktop, {*found, found == keys.begin() ? -1 : 1});
        });
        return;
    }
    if (take_prefix(key, "Shift+")) press(workspace, desktop, key);
}

}  // namespace blackjack::inspector
