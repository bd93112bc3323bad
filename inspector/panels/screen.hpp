// Lays the panes out, and sends each key to the dialog, the menu, the search box or the commands.
#pragma once

#include "panels/dialogs.hpp"
#include "panels/file_panes.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {

/// The layout is made to fit this; in a smaller window everything shrinks.
inline constexpr int design_width = 1280;
inline constexpr int design_height = 720;

class Screen {
public:
    Screen(Workspace& workspace, Desktop desktop);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() = default;

    /// Draws a frame and then acts on its clicks and keys. Says whether the keyboard's focus is about to move.
    bool frame(const std::vector<std::string>& keys);

private:
    void draw_view(Box screen);
    void take_key(const std::string& key, bool is_typing);
    void draw_list(Box screen);
    void draw_open_game(Box screen);
    void draw_controls(Box controls, const ShownRecord& record, const ShownDecision& decision);

    Workspace& workspace_;
    Desktop desktop_;
    Press press_;
    Act act_;
    Move move_;
    SearchBox search_;
    RoundList rounds_;
    ListView games_;
    ListView findings_;
    ListView tests_;
    TabLists tabs_;
    DialogPanel dialog_;
    bool shows_menu_ = false;
    int workspace_generation_ = 0;
    std::vector<std::function<void()>> afterwards_;
};

}  // namespace blackjack::inspector
