#include "inspector/panels/game/panes.hpp"

namespace blackjack::inspector {

void draw_story(Box box, const ShownRecord& record, const ShownDecision& decision) {
    const Story& story = record.story;
    const bool fits = text_width(story.headline, fonts().title) <= box.width();
    text(box.cut_top(px(28)), story.headline, fits ? fonts().title : fonts().strong, colour::text);
    if (!record.damage.empty()) {
        text(box, "✗ " + capitalised(record.damage) + ".", fonts().small, colour::bad);
        return;
    }
    const std::string detail = story.detail.empty() ? "" : story.detail + ".  ";
    text(box.cut_left(std::min(text_width(detail, fonts().small), box.width())), detail, fonts().small, colour::muted);
    if (decision.comment.empty() || box.width() < px(120)) return;

    text(box, capitalised(decision.comment) + ".", fonts().small, decision.is_mistake ? colour::gold : colour::muted);
}

}  // namespace blackjack::inspector
