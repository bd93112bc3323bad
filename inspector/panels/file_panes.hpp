// The panes that cover a whole file, or two records.
#pragma once

#include "panels/buttons.hpp"

namespace blackjack::inspector {

struct SearchBox {
    std::string query;
    std::string last_run;  ///< The box shows the file's query whenever that changes.
    bool take_focus = false;
    bool submitted = false;
};

struct TabLists {
    ListView mistakes;
    ListView matches;
    ListView faults;
};

/// Takes its room from the top of the screen.
void draw_header(Box& screen, const Workspace& workspace, SearchBox& search, const Press& press);
/// The ways to everything else, at both ends of a header's row.
void draw_usual_buttons(Box& row, const Workspace& workspace, const Press& press);
void draw_game_table(Box box, GameList& games, Zone zone, ListView& view, const Act& act);
void draw_file_results(Box box, const GameList& games, const Act& act);
void draw_side_by_side(Box box, const SideBySide& comparison, const Press& press, const Act& act);
/// The two sides alone. `go_to` is given the place of an event that is clicked.
void draw_sides(Box box, const SideBySide& comparison, const std::function<void(std::size_t)>& go_to);
void draw_tests(Box screen, const Workspace& workspace, ListView& view, const Press& press, const Act& act);

/// A pane with tabs for a game's mistakes, the matches and the damage, after one that the caller names and fills.
void draw_tabbed_pane(Box box, const Workspace& workspace, TabLists& lists, const Press& press, const Act& act,
                      std::string_view usual_title, const std::function<void(Box room)>& draw_usual);
void draw_findings(Box room, const OpenFile& open_file, ListView& view, const Act& act);

Colour colour_of(Verdict verdict);

}  // namespace blackjack::inspector
