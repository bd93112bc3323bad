// The panes that cover a whole file, or two records.
#pragma once

#include "draw/widgets.hpp"
#include "model/commands.hpp"

namespace blackjack::inspector {

struct SearchBox {
    std::string query;
    bool take_focus = false;
    bool submitted = false;
};

struct TabLists {
    ListView mistakes;
    ListView matches;
    ListView faults;
};

void draw_header(Box box, const Workspace& workspace, SearchBox& search, const Press& press);
void draw_game_table(Box box, GameList& games, ListView& view, const Act& act);
void draw_file_results(Box box, const GameList& games, const Act& act);
void draw_side_by_side(Box box, const SideBySide& comparison, const Press& press, const Act& act);

/// A pane with tabs for a game's mistakes, the matches and the faults, after one that the caller names and fills.
void draw_tabbed_pane(Box box, const Workspace& workspace, TabLists& lists, const Press& press, const Act& act,
                      std::string_view usual_title, const std::function<void(Box room)>& draw_usual);
void draw_findings(Box room, const OpenFile& open_file, ListView& view, const Act& act);

Colour colour_of(Verdict verdict);

}  // namespace blackjack::inspector
