#include <fmt/format.h>

#include "engine/analysis/grading/remarks.hpp"
#include "inspector/panels/game_panes.hpp"

namespace blackjack::inspector {

void draw_note(Box& room, const std::string& note) {
    if (note.empty()) return;
    const float height = paragraph(room.inset(px(10), 0), note, fonts().small, 0);
    const Box box = room.cut_bottom(height + px(12), px(6));
    fill(box, colour::raised, px(6));
    paragraph(box.inset(px(10), px(6)), note, fonts().small, colour::text);
}

void draw_story(Box box, const Story& heading, const ShownDecision& decision, const std::string& damage) {
    const bool fits = text_width(heading.headline, fonts().title) <= box.width();
    text(box.cut_top(px(28)), heading.headline, fits ? fonts().title : fonts().strong, colour::text);
    if (!damage.empty()) {
        text(box, "✗ " + capitalised(damage) + ".", fonts().small, colour::bad);
        return;
    }
    // The grade comes before the detail, which the list of events tells too.
    const std::string comment = decision.comment.empty()
                                    ? ""
                                    : fmt::format("{} {}.", mark_of(decision.severity), capitalised(decision.comment));
    const float detail_width = text_width(heading.detail, fonts().small);
    if (comment.empty() || detail_width + px(12) + text_width(comment, fonts().small) <= box.width())
        text(box.cut_left(detail_width, heading.detail.empty() ? 0 : px(12)), heading.detail, fonts().small,
             colour::muted);
    text(box, comment, fonts().small, colour_of(decision.severity));
}

}  // namespace blackjack::inspector
