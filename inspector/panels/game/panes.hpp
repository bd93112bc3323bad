// The panes, a file each. They draw what `shown.hpp` gives them, and act by pressing keys or moving the cursor.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "inspector/draw/widgets.hpp"
#include "inspector/model/shown/shown.hpp"
#include "inspector/model/workspace/commands.hpp"

namespace blackjack::inspector {

/// Presses a key once the frame is drawn, so that the model never changes under a pane.
using Press = std::function<void(std::string_view key)>;
/// Moves the cursor once the frame is drawn, unless a game is being played.
using Move = std::function<void(std::function<void(Cursor&)>)>;

struct SearchBox {
    std::string query;
    bool take_focus = false;
    bool submitted = false;
};

struct RoundList {
    RoundNumber top = 1;
    RoundNumber last_visible = 0;
    RoundNumber followed = -1;  ///< The cursor's round when the list last moved to show it.
};

void draw_header(Box box, const Workspace& workspace, const AuditStatus& audit, SearchBox& search, const Press& press);
void draw_rounds(Box box, OpenGame& open_game, RoundList& list, const Move& move);
void draw_felt(Box box, const Workspace& workspace, const Move& move);
void draw_story(Box box, const ShownRecord& record, const ShownDecision& decision);
void draw_decision(Box box, const ShownDecision& decision, bool in_branch, const Press& press);
void draw_transport(Box box, const Workspace& workspace, const Press& press, const Move& move);
void draw_play_controls(Box box, const Workspace& workspace, const Press& press);
void draw_events(Box box, OpenGame& open_game, const Press& press, const Move& move);
void draw_record(Box box, const ShownRecord& record);
void draw_shoe(Box box, const ShownShoe& shoe, const Move& move);
void draw_timeline(Box box, const OpenGame& open_game, const Press& press, const Move& move);
void draw_welcome(Box box, bool opening, const Press& press);
void draw_notice(Box area, const Notice& notice);

/// A tick, a cost, or dots while it is ungraded.
void draw_grade(Box box, ShownGrade grade);

}  // namespace blackjack::inspector
