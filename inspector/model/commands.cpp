#include "model/commands.hpp"

namespace blackjack::inspector {
namespace {

using Needs = Binding::Needs;

template <Dialog Which>
void show(const KeyPress& key) {
    key.desktop.show_dialog(Which);
}

/// The part of the workspace that has this member.
template <typename Part, typename Member>
Part& owner_of(Member Part::* /*member*/, Workspace& workspace) {
    if constexpr (std::is_same_v<Part, Workspace>) return workspace;
    if constexpr (std::is_same_v<Part, OpenFile>) return *workspace.open_file();
    if constexpr (std::is_same_v<Part, GameList>) return workspace.open_file()->games();
    if constexpr (std::is_same_v<Part, OpenGame>) return *workspace.open_game();
    if constexpr (std::is_same_v<Part, Cursor>) return workspace.open_game()->cursor();
    if constexpr (std::is_same_v<Part, SideBySide>) return *workspace.comparison();
}

template <auto Member>
void call(const KeyPress& key) {
    (owner_of(Member, key.workspace).*Member)();
}

template <auto Member>
void step(const KeyPress& key) {
    (owner_of(Member, key.workspace).*Member)(key.direction);
}

void go_to_either_end(const KeyPress& key) {
    OpenGame& open_game = *key.workspace.open_game();
    open_game.cursor().go_to_event(key.direction < 0 ? 1 : open_game.game().events());
}

void change_speed_or_bet(const KeyPress& key) {
    if (Play* const play = key.workspace.play()) return play->change_bet(key.direction);
    int& speed = key.workspace.settings.events_per_second;
    speed = std::clamp(key.direction < 0 ? speed / 2 : speed * 2, Settings::slowest, Settings::fastest);
}

void next_count_system(const KeyPress& key) {
    const CountSystem*& system = key.workspace.settings.count_system;
    system = system == &count_systems().back() ? &count_systems().front() : system + 1;
}

void open_selected(const KeyPress& key) { key.workspace.choose_game(key.workspace.current_game()); }
void next_finding(const KeyPress& key) { go_to_finding(key.workspace, key.workspace.open_file()->current_finding + 1); }
void next_fault(const KeyPress& key) { step_fault(key.workspace, 1); }
void other_fault(const KeyPress& key) { step_fault(key.workspace, key.direction); }
void other_match(const KeyPress& key) { step_match(key.workspace, key.direction); }
void toggle_hint(const KeyPress& key) { key.workspace.play()->shows_hint = !key.workspace.play()->shows_hint; }
void act(const KeyPress& key) { key.workspace.act(parse_action(key.name).value()); }
void paste_receipt(const KeyPress& key) { key.workspace.check_receipt(key.desktop.paste()); }
void quit(const KeyPress& key) { key.desktop.quit(); }

void next_tab(const KeyPress& key) {
    Tab& tab = key.workspace.open_file()->tab;
    tab = tab == Tab::faults ? Tab::usual : static_cast<Tab>(static_cast<int>(tab) + 1);
    if (tab == Tab::mistakes && key.workspace.view() != View::game) tab = Tab::matches;
}

void sum_up_mistakes(const KeyPress& key) {
    key.workspace.open_game()->grade_whole_game();
    Tab& tab = key.workspace.open_file()->tab;
    tab = tab == Tab::mistakes ? Tab::usual : Tab::mistakes;
}

void back_out(const KeyPress& key) {
    Workspace& workspace = key.workspace;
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

void copy_round(const KeyPress& key) {
    key.desktop.copy(round_as_text(*key.workspace.open_game()));
    key.workspace.notify("The round is copied as text.");
}

void zoom(const KeyPress& key) {
    int& percent = key.workspace.settings.zoom_percent;
    percent = std::clamp(percent + 25 * key.direction, Settings::least_zoom, Settings::most_zoom);
}

constexpr auto table = std::to_array<Binding>({
    {"Step", "Left Right", "Previous or next event", Needs::replay, step<&Cursor::step>},
    {"Step", "Up Down", "Previous or next round", Needs::replay, step<&Cursor::step_round>},
    {"Step", "PgUp PgDn", "Previous or next shoe", Needs::replay, step<&Cursor::step_shoe>},
    {"Step", "Home End", "First or last event", Needs::replay, go_to_either_end},
    {"Step", "G", "Go to a round, event or shoe", Needs::replay, show<Dialog::go_to>},
    {"Step", "Space", "Auto-play, or pause", Needs::replay, call<&Workspace::toggle_auto_play>},
    {"Step", "- +", "Speed; while playing, the bet", Needs::game, change_speed_or_bet},
    {"Step", "L", "Follow the game live", Needs::replay, call<&Workspace::toggle_following>},
    {"Study", "V", "While playing, a hint", Needs::playing, toggle_hint},
    {"Study", "V", "Player's view or all cards", Needs::replay, call<&OpenGame::switch_sight>},
    {"Study", "A", "Accuracy and worst mistakes", Needs::game, sum_up_mistakes},
    {"Study", "Shift+M M", "Previous or next mistake", Needs::replay, step<&OpenGame::hunt_mistake>},
    {"Study", "Y", "Retry my mistakes", Needs::replay, call<&OpenGame::ask_for_retry>},
    {"Study", "U", "Count by another system", Needs::game, next_count_system},
    {"Play, or ask what if", "H S D", "Hit, stand or double", Needs::game, act},
    {"Play, or ask what if", "P R", "Split or surrender", Needs::game, act},
    {"Play, or ask what if", "I N", "Insure or decline", Needs::game, act},
    {"Play, or ask what if", "Enter", "Deal the next round", Needs::game, call<&Workspace::deal>},
    {"Play, or ask what if", "Esc", "Leave it, or stop playing", Needs::nothing, back_out},
    {"The list of games", "B", "Show the list", Needs::file, call<&Workspace::show_list>},
    {"The list of games", "Up Down", "Select a game", Needs::list, step<&GameList::move_selection>},
    {"The list of games", "PgUp PgDn", "Previous or next page", Needs::list, step<&GameList::turn_page>},
    {"The list of games", "Home End", "Top or bottom", Needs::list, step<&GameList::go_to_end>},
    {"The list of games", "Enter", "Open the game", Needs::list, open_selected},
    {"The list of games", "G", "Pick by number, date or rules", Needs::list, show<Dialog::games>},
    {"The list of games", "Left Right", "Sort by another column", Needs::list, step<&GameList::sort_by_neighbour>},
    {"The list of games", "Space", "Turn the order round", Needs::list, call<&GameList::reverse>},
    {"The list of games", "N", "Next finding or test", Needs::list, next_finding},
    {"The list of games", "A", "Run the tests, or again", Needs::list, call<&OpenFile::start_statistics>},
    {"Audit", "F", "Next fault, in any game", Needs::file, next_fault},
    {"Audit", "[ ]", "Previous or next fault", Needs::file, other_fault},
    {"Audit", "/ Ctrl+F", "Search the file", Needs::file, show<Dialog::search>},
    {"Audit", ", .", "Previous or next match", Needs::file, other_match},
    {"Audit", "Tab", "The next list in the side pane", Needs::file, next_tab},
    {"Audit", "K", "Check a receipt", Needs::file, show<Dialog::receipt>},
    {"Audit", "Ctrl+V", "Check a receipt just copied", Needs::file, paste_receipt},
    {"Audit", "T", "Save the round as a test", Needs::game, show<Dialog::save_test>},
    {"Audit", "W", "Save a report as a web page", Needs::game, show<Dialog::save_report>},
    {"Audit", "C Ctrl+C", "Copy the round as text", Needs::game, copy_round},
    {"Side by side", "X", "Compare with a game or log", Needs::file, show<Dialog::compare>},
    {"Side by side", "E", "Compare with the engine", Needs::file, call<&Workspace::compare_with_engine>},
    {"Side by side", "Left Right", "Previous or next event", Needs::comparison, step<&SideBySide::step>},
    {"Side by side", "Up Down", "Previous or next round", Needs::comparison, step<&SideBySide::step_round>},
    {"Side by side", "Home", "Back to where they part", Needs::comparison, call<&SideBySide::go_to_parting>},
    {"Window", "O Ctrl+O", "Open a database or a log", Needs::nothing, show<Dialog::open>},
    {"Window", "Ctrl+G", "Pick another game", Needs::file, show<Dialog::games>},
    {"Window", "Ctrl+N", "Play a new game", Needs::nothing, show<Dialog::new_game>},
    {"Window", "Ctrl+R", "Resume this game", Needs::file, show<Dialog::resume>},
    {"Window", "Ctrl+D", "Open the demo", Needs::nothing, call<&Workspace::open_demo>},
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
            binding.run({workspace, desktop, *found, found == keys.begin() ? -1 : 1});
        });
        return;
    }
    if (take_prefix(key, "Shift+")) press(workspace, desktop, key);
}

}  // namespace blackjack::inspector
