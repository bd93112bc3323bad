#include <blackjack/text.hpp>
#include "inspector/panels/overlays.hpp"

namespace blackjack::inspector {

// It lies over the chart at the foot of the window, where it hides no card and no button.
void draw_notice(Box area, const Notice& notice) {
    const std::string message = (notice.is_problem ? "✗  " : "") + capitalised(notice.text);
    const float width = std::min(text_width(message, fonts().body) + px(2), std::min(area.width(), px(1100)) - px(60));
    const float height = paragraph({0, 0, width, px(100)}, message, fonts().body, 0);
    const Box box =
        area.inset(0, px(20)).cut_bottom(std::max(height + px(18), px(54))).centred(width + px(32), height + px(18));
    fill(box, colour::raised, px(8));
    outline(box, notice.is_problem ? colour::bad : colour::accent, px(8), px(1));
    paragraph({box.left + px(16), box.top + px(10), box.right - px(16), box.bottom}, message, fonts().body,
              colour::text);
}

}  // namespace blackjack::inspector
