#include "model/commands.hpp"

namespace blackjack::inspector {
namespace {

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
    if constexpr (std::is_same_v<Part, TestFolder>) return *workspace.tests();
    if constexpr (std::is_same_v<Part, Play>) return *workspace.play();
    if constexpr (std::is_same_v<Part, Practice>) return *workspace.practice();
    if constexpr (std::is_same_v<Part, Settings>) return workspace.settings;
}

template <auto Member>
void call(const KeyPress& key) {
    (owner_of(Member, key.workspace).*Member)();
}

template <auto Member>
void step(const KeyPress& key) {
    (owner_of(Member, key.workspace).*Member)(key.direction);
}

template <auto Member>
void type(const KeyPress& key) {
    (owner_of(Member, key.workspace).*Member)(key.name);
}

template <auto Member>
void toggle(const KeyPress& key) {
    bool& flag = owner_of(Member, key.workspace).*Member;
    flag = !flag;
}

void go_to_either_end(const KeyPress& key) {
    OpenGame& open_game = *key.workspace.open_game();
    open_game.cursor().go_to_event(key.direction < 0 ? 1 : open_game.game().events());
}

void change_speed(const KeyPress& key) {
    int& speed = key.workspace.settings.events_per_second;
    speed = std::clamp(key.direction < 0 ? speed / 2 : speed * 2, Settings::slowest, Settings::fastest);
}

void next_count_system(const KeyPress& key) {
    const CountSystem*& system = key.workspace.settings.count_system;
    system = system == &count_systems().back() ? &count_systems().front() : system + 1;
}

void open_selected(const KeyPress& key) { key.workspace.choose_game(key.workspace.current_game()); }
void next_finding(const KeyPress& key) { go_to_finding(key.workspace, key.workspace.open_file()->current_finding + 1); }
void other_fault(const KeyPress& key) { step_fault(key.workspace, key.direction); }
void other_match(const KeyPress& key) { step_match(key.workspace, key.direction); }
void act(const KeyPress& key) { key.workspace.act(parse_action(key.name).value()); }
void paste(const KeyPress& key) { key.workspace.start_search(key.desktop.paste()); }
void quit(const KeyPress& key) { key.desktop.quit(); }

void keep_to_box(const KeyPress& key) {
    const auto box = static_cast<BoxNumber>(parse_integer(key.name).value_or(0));
    key.workspace.open_game()->keep_to_box(box == 0 ? std::nullopt : std::optional(box));
}

void next_tab(const KeyPress& key) {
    const std::vector<Tab> tabs = tabs_of(key.workspace);
    Tab& tab = key.workspace.open_file()->tab;
    const auto next = std::ranges::upper_bound(tabs, tab);
    tab = next == tabs.end() ? tabs.front() : *next;
}

void sum_up_mistakes(const KeyPress& key) {
    key.workspace.open_game()->grade_whole_game();
    Tab& tab = key.workspace.open_file()->tab;
    tab = tab == Tab::mistakes ? Tab::usual : Tab::mistakes;
}

void copy_round(const KeyPress& key) {
    OpenGame& open_game = *key.workspace.open_game();
    key.desktop.copy(round_as_text(open_game, key.workspace.zone));
    key.workspace.notify(open_game.box() ? hand_title(open_game.box(), {}) + "'s part of the round is copied as text."
                                         : "The round is copied as text.");
}

void copy_receipt(const KeyPress& key) {
    key.desktop.copy(signed_receipt_text(key.workspace.play()->game().receipt()));
    key.workspace.notify("The receipt is copied. Keep it to show later that this game has not been changed.");
}

void zoom(const KeyPress& key) {
    int& percent = key.workspace.settings.zoom_percent;
    percent = std::clamp(percent + 25 * key.direction, Settings::least_zoom, Settings::most_zoom);
}

const std::vector<Binding>& bindings() {
    using enum View;
    constexpr std::string_view actions = "H S D P R I N";
    constexpr std::string_view keypad = "0 1 2 3 4 5 6 7 8 9 . Backspace";
    static const std::vector everywhere{welcome, list, game, comparison, tests, table, summary, drill};
    static const std::vector<Binding> all{
        {"Step", "Left Right", "Event", {game}, step<&Cursor::step>},
        {"Step", "Up Down", "Round", {game}, step<&Cursor::step_round>},
        {"Step", "PgUp PgDn", "Shoe", {game}, step<&Cursor::step_shoe>},
        {"Step", "Home End", "First or last event", {game}, go_to_either_end},
        {"Step", "G", "Go to a number", {game}, show<Dialog::go_to>},
        {"Step", "Space", "Auto-play", {game}, call<&Workspace::toggle_auto_play>},
        {"Step", "- +", "Its speed", {game}, change_speed},
        {"Step", "L", "Follow live", {game}, call<&Workspace::toggle_following>},
        {"Study", "V", "Player's view", {game}, call<&OpenGame::switch_sight>},
        {"Study", "A", "All mistakes", {game}, sum_up_mistakes},
        {"Study", "Shift+M M", "Go to a mistake", {game}, step<&OpenGame::hunt_mistake>},
        {"Study", "U", "Another count", {game}, next_count_system},
        {"Study", actions, "", {game, table, drill}, act},
        {"Study", "Enter", "", {game}, call<&Workspace::deal_on_in_what_if>},
        {"This round", "K", "Statement or proof", {game}, toggle<&Workspace::shows_proof>},
        {"This round", "0…7", "All boxes, or one", {game}, keep_to_box, "0 1 2 3 4 5 6 7"},
        {"This round", "C", "Copy as text", {game}, copy_round, "Ctrl+C"},
        {"This round", "W", "Save a report", {game}, show<Dialog::save_report>},
        {"This round", "T", "Save as a test", {game}, show<Dialog::save_test>},

        {"Games", "Up Down", "Select", {list}, step<&GameList::move_selection>},
        {"Games", "PgUp PgDn", "Page", {list}, step<&GameList::turn_page>},
        {"Games", "Home End", "Top or bottom", {list}, step<&GameList::go_to_end>},
        {"Games", "Enter", "Open the game", {list}, open_selected},
        {"Games", "G", "Pick by name or date", {list}, show<Dialog::games>},
        {"Games", "Left Right", "Sort by a column", {list}, step<&GameList::sort_by_neighbour>},
        {"Games", "Space", "Turn the order round", {list}, call<&GameList::reverse>},
        {"Statistics", "N", "Next question", {list}, next_finding},
        {"Statistics", "A", "Work them out again", {list}, call<&OpenFile::start_statistics>},

        {"Side by side", "Left Right", "Event", {comparison}, step<&SideBySide::step>},
        {"Side by side", "Up Down", "Round", {comparison}, step<&SideBySide::step_round>},
        {"Side by side", "Home", "Where they part", {comparison}, call<&SideBySide::go_to_parting>},
        {"Side by side", "Esc", "Close", {comparison}, call<&Workspace::back_out>},

        {"Tests", "Up Down", "Select", {tests}, step<&TestFolder::move_selection>},
        {"Tests", "Left Right", "Event", {tests}, step<&TestFolder::step>},
        {"Tests", "Enter", "Open it as a game", {tests}, call<&Workspace::open_selected_test>},
        {"Tests", "A", "Run them again", {tests}, call<&TestFolder::run>},

        {"Play", "0…9", "Type a bet", {table}, type<&Play::type>, keypad},
        {"Play", "- +", "Lower or raise it", {table}, step<&Play::change_bet>},
        {"Play", "Left Right", "Bet on another box", {table}, step<&Play::step_box>, "Tab"},
        {"Play", "Enter", "Deal", {table}, call<&Workspace::deal>},
        {"Play", "V", "Hint", {table}, toggle<&Play::shows_hint>},
        {"Play", "T", "Chart", {table}, toggle<&Settings::shows_chart>},
        {"Play", "C", "Count", {table}, toggle<&Settings::shows_count>},
        {"Play", "U", "Another count", {table}, next_count_system},
        {"Play", "Esc", "Stop", {table}, call<&Workspace::back_out>},
        {"Stopped", "Enter", "Review the game", {summary}, call<&Workspace::review>},
        {"Stopped", "K", "Keep playing", {summary}, call<&Workspace::keep_playing>},
        {"Stopped", "C", "Copy the receipt", {summary}, copy_receipt, "Ctrl+C"},
        {"Drill", "0…9", "Type a number", {drill}, type<&Practice::type>, keypad},
        {"Drill", "- +", "", {drill}, type<&Practice::type>},
        {"Drill", "Enter", "Answer, or go on", {drill}, call<&Workspace::go_on_with_drill>, "Space"},
        {"Drill", "T", "Chart", {drill}, toggle<&Practice::shows_chart>},
        {"Drill", "Esc", "Stop", {drill}, call<&Workspace::back_out>},

        {"This file", "B", "Back to the list", {game, comparison}, call<&Workspace::show_list>},
        {"This file", "Ctrl+G", "", {list, game, comparison}, show<Dialog::games>},
        {"This file", "Ctrl+F", "Find a round", {list, game, comparison}, show<Dialog::find>},
        {"This file", "/", "", {list, game, comparison}, show<Dialog::search_box>},
        {"This file", "Ctrl+V", "Paste a receipt or id", {list, game, comparison}, paste},
        {"This file", ", .", "Go to a match", {list, game}, other_match},
        {"This file", "Shift+F F", "Go to damage", {list, game, comparison}, other_fault},
        {"This file", "Tab", "Next side list", {list, game}, next_tab},
        {"This file", "X", "Compare with a record", {list, game}, show<Dialog::compare>},
        {"This file", "E", "Compare with the engine", {list, game}, call<&Workspace::compare_with_engine>},
        {"This file", "Z", "Local time or UTC", {list, game, comparison}, call<&Workspace::switch_zone>},
        {"This file", "Ctrl+R", "Resume this game", {list, game}, show<Dialog::resume>},

        {"Anywhere", "O", "Open", everywhere, show<Dialog::open>, "Ctrl+O"},
        {"Anywhere", "Ctrl+N", "New game", everywhere, show<Dialog::new_game>},
        {"Anywhere", "Y", "Drill", everywhere, show<Dialog::drill>},
        {"Anywhere", "Ctrl+D", "Demo", everywhere, call<&Workspace::open_demo>},
        {"Anywhere", "Esc", "", everywhere, call<&Workspace::back_out>},
        {"Anywhere", "?", "", everywhere, show<Dialog::menu>, "F1"},
        {"Anywhere", "Ctrl+- Ctrl++", "Zoom", everywhere, zoom},
        {"Anywhere", "Ctrl+Q", "Quit", everywhere, quit},
    };
    return all;
}

bool works_in(View view, const Binding& binding) { return std::ranges::count(binding.views, view) > 0; }

}  // namespace

std::vector<Binding> menu_for(View view) {
    std::vector<Binding> menu;
    std::ranges::copy_if(bindings(), std::back_inserter(menu),
                         [&](const Binding& binding) { return works_in(view, binding) && !binding.help.empty(); });
    return menu;
}

void press(Workspace& workspace, const Desktop& desktop, std::string_view key) {
    for (const Binding& binding : bindings()) {
        auto keys = split(binding.keys, " ");
        std::ranges::copy(split(binding.other_keys, " "), std::back_inserter(keys));
        const auto found = std::ranges::find(keys, upper_case(key), upper_case);
        if (found == keys.end() || !works_in(workspace.view(), binding)) continue;
        workspace.clear_notice();
        workspace.attempt([&] { binding.run({workspace, desktop, *found, found == keys.begin() ? -1 : 1}); });
        return;
    }
    if (take_prefix(key, "Shift+")) press(workspace, desktop, key);
}

}  // namespace blackjack::inspector
