// Everything that a key or a button can ask for. The menu is made from the same table.
#pragma once

#include "model/workspace.hpp"

namespace blackjack::inspector {

enum class Dialog : std::uint8_t {
    menu,
    open,
    games,
    compare,
    new_game,
    resume,
    drill,
    go_to,
    save_test,
    save_report,
    find,
    search_box
};

/// What only the window can do for a command.
struct Desktop {
    std::function<void(Dialog)> show_dialog;
    std::function<void(const std::string&)> copy;
    std::function<std::string()> paste;
    std::function<void()> quit;
};

struct KeyPress {
    Workspace& workspace;
    const Desktop& desktop;
    std::string_view name;
    int direction;  ///< Of a pair of keys, the first goes back or down (-1) and the second forward or up (1).
};

struct Binding {
    std::string_view group;
    std::string_view keys;  ///< As the menu names them, with spaces between: "Left Right".
    std::string_view help;  ///< Empty where a button on screen names the key, which the menu then leaves out.
    std::vector<View> views;
    void (*run)(const KeyPress& key);
    std::string_view other_keys{};
};

/// Those that work in this view, in the menu's order.
std::vector<Binding> menu_for(View view);

/// For panes: each acts once the frame is drawn, so that the model never changes under one.
using Press = std::function<void(std::string_view key)>;
using Act = std::function<void(std::function<void(Workspace&)>)>;

/// Does what the named key does ("Left", "m", "Ctrl+O"), if it does anything now. Buttons press keys too.
/// "Shift+" counts only where the table names it.
void press(Workspace& workspace, const Desktop& desktop, std::string_view key);

}  // namespace blackjack::inspector
