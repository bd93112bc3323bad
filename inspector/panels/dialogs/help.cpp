#include "inspector/panels/dialogs/help.hpp"

#include <blackjack/text.hpp>
#include "inspector/draw/widgets.hpp"
#include "inspector/model/commands.hpp"

namespace blackjack::inspector {

void draw_help(Box box) {
    const float column_width = std::floor(box.width() / 3);
    Box column = box.cut_left(column_width);
    std::string_view group;
    for (const Binding& binding : bindings()) {
        if (binding.group != group) {
            group = binding.group;
            const auto rows = static_cast<float>(std::ranges::count(bindings(), group, &Binding::group));
            if (column.height() < px(30) + rows * px(23)) column = box.cut_left(column_width);
            text(column.cut_top(px(30)).cut_bottom(px(24)), upper_case(group), fonts().caption, colour::accent);
        }
        Box row = column.cut_top(px(23)).inset(0, px(2));
        const float text_start = row.left + px(118);
        for (const std::string_view key : split(binding.keys, " ")) {
            const Box cap = row.cut_left(std::max(text_width(key, fonts().caption) + px(12), px(21)), px(3));
            fill(cap, colour::hovered, px(4));
            text(cap, key, fonts().caption, colour::text, Align::centre);
        }
        row.left = std::max(row.left + px(6), text_start);
        text(row, binding.help, fonts().small, colour::text);
    }
}

}  // namespace blackjack::inspector
