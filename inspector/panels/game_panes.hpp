// The panes of one game, a file each. They draw what `shown.hpp` gives them, and act by pressing keys or moving the
// cursor.
#pragma once

#include "panels/buttons.hpp"

namespace blackjack::inspector {

/// Moves the cursor once the frame is drawn.
using Move = std::function<void(std::function<void(Cursor&)>)>;

struct RoundList {
    RoundNumber top = 1;
    RoundNumber last_visible = 0;
    RoundNumber followed = -1;  ///< The cursor's round when the list last moved to show it.
};

/// These three take the room inside a pane.
void draw_mistakes(Box room, const OpenGame& open_game, ListView& view, const Press& press, const Act& act);
void draw_rounds(Box room, OpenGame& open_game, RoundList& list, Zone zone, const Move& move);
void draw_event_list(Box room, const char* id, std::span<const ShownEvent> events,
                     const std::function<void(std::size_t)>& click);

void draw_felt(Box box, const Workspace& workspace, const Move& move);
/// It takes the room that it needs from the bottom, and none if it is empty.
void draw_note(Box& room, const std::string& note);
void draw_story(Box box, const Story& heading, const ShownDecision& decision, const std::string& damage);
/// What a click on an action does, for its tooltip: "What if".
void draw_decision(Box box, const ShownDecision& decision, std::string_view purpose, const Press& press);
void draw_what_if_end(Box box, const Press& press);
void draw_transport(Box box, const Workspace& workspace, const Press& press, const Move& move);
void draw_events(Box box, OpenGame& open_game, Zone zone, const Press& press, const Move& move);
/// The round's statement, or the proof of the event at the cursor. It takes the room that it needs from the bottom.
void draw_details(Box& column, const Workspace& workspace, const ShownRecord& record, const Press& press);
void draw_shoe(Box box, const ShownShoe& shoe, const Press& press, const Move& move);
void draw_timeline(Box box, const OpenGame& open_game, const Press& press, const Move& move);

struct Felt {
    Colour cloth;
    Colour ink;
    std::string_view badge;
    bool is_outlined = false;
};

/// Grey if the round is damaged.
Felt replay_felt(const ShownTable& table, std::string_view badge);
/// Gives the room on it.
Box draw_cloth(Box box, const Felt& felt);
/// Cards answer to the mouse if there is a `move`. `sight` may be empty.
void draw_table(Box box, const ShownTable& table, const Felt& felt, std::string_view sight, const Move& move);
inline std::string_view sight_text(bool players_view) { return players_view ? "PLAYER'S VIEW" : "ALL CARDS"; }

/// A result over steps from 0 to `last`, with and without luck.
struct ResultChart {
    Box plot;
    Box without_luck;  ///< Its line of the legend.
    std::int64_t last = 1;

    float x_of(std::int64_t step) const;
    std::int64_t step_at(float across) const;
    void draw_cursor(std::int64_t step) const;
};

struct ResultLegend {
    std::string heading;
    std::string_view dotted_line;
    std::string_view step;  ///< "round"
};

ResultChart draw_result_chart(Box box, const ResultLegend& legend, std::span<const TimelinePoint> points,
                              std::int64_t last);

inline std::string_view proof_text(Proof proof) { return proof == Proof::proved ? "✓ proved" : "not yet proved"; }
inline Colour colour_of(Proof proof) { return proof == Proof::proved ? colour::good : colour::gold; }

/// A tick, a mistake's mark and cost, or dots while it is ungraded.
void draw_grade(Box box, ShownGrade grade);
inline float grade_width() { return px(58); }
/// For the tooltip of a row that has one; empty unless it is a mistake.
std::string grade_tip(ShownGrade grade);

}  // namespace blackjack::inspector
