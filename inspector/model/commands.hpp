// Everything that a key or a button can ask for. The help page is made from the same table.
#pragma once

#include "model/workspace.hpp"

namespace blackjack::inspector {

enum class Dialog : std::uint8_t {
    none,
    help,
    open,
    games,
    compare,
    new_game,
    resume,
    go_to,
    receipt,
    save_test,
    save_report,
    search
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
    /// `file` and `replay` are refused while a game is being played or its mistakes retried.
    enum class Needs : std::uint8_t { nothing, file, list, game, replay, playing, comparison };

    std::string_view group;
    std::string_view keys;  ///< As they are named in help, with spaces between: "Left Right".
    std::string_view help;
    Needs needs;
    void (*run)(const KeyPress& key);
};

std::span<const Binding> bindings();

/// For panes: each acts once the frame is drawn, so that the model never changes under one.
using Press = std::function<void(std::string_view key)>;
/// This does nothing while the workspace holds the cursor.
using Act = std::function<void(std::function<void(Workspace&)>)>;

/// Does what the named key does ("Left", "m", "Ctrl+O"), if it does anything now. Buttons press keys too.
/// "Shift+" counts only where the table names it.
void press(Workspace& workspace, const Desktop& desktop, std::string_view key);

}  // namespace blackjack::inspector
