#include "panels/menu.hpp"

#include <ranges>

namespace blackjack::inspector {
namespace {

constexpr float row_height = 23;
constexpr float column_width = 296;

/// A heading has no binding.
struct Line {
    std::string_view heading{};
    const Binding* binding = nullptr;
};

std::vector<Line> lines_of(std::span<const Binding> menu) {
    std::vector<Line> lines;
    for (std::string_view group; const Binding& binding : menu) {
        if (std::exchange(group, binding.group) != binding.group) lines.push_back({binding.group});
        lines.push_back({.binding = &binding});
    }
    return lines;
}

/// A click on the words presses the last key, which of a pair goes forward.
std::optional<std::string> draw_row(Box row, const Binding& binding) {
    std::optional<std::string> pressed;
    const std::vector<std::string_view> keys = split(binding.keys, " ");
    const Box whole = row;
    for (const std::string_view key : keys | std::views::reverse) {
        const Box cap =
            row.cut_right(std::max(text_width(key, fonts().caption) + px(12), px(21)), px(3)).inset(0, px(2));
        const Touch mouse = touch(cap, std::string(binding.help).append(key));
        fill(cap, mouse.hovered ? colour::selected : colour::hovered, px(4));
        text(cap, key, fonts().caption, colour::text, Align::centre);
        if (mouse.clicked) pressed = key;
    }
    const Touch mouse = touch(whole, binding.help);
    text(row, binding.help, fonts().small, mouse.hovered ? colour::accent : colour::text);
    return mouse.clicked ? std::optional(std::string(keys.back())) : pressed;
}

}  // namespace

std::optional<std::string> draw_menu(Box screen, View view) {
    const std::vector<Binding> menu = menu_for(view);
    const std::vector<Line> lines = lines_of(menu);
    // A second column begins at the first heading in the second half.
    constexpr std::size_t most_in_one_column = 18;
    const auto second = lines.size() <= most_in_one_column
                            ? lines.end()
                            : std::find_if(lines.begin() + std::ssize(lines) / 2, lines.end(),
                                           [](const Line& line) { return line.binding == nullptr; });
    const std::array columns{std::span(lines.begin(), second), std::span(second, lines.end())};

    Box corner = screen.inset(px(8), px(52));
    const Box box = corner.cut_right(px(column_width) * (columns[1].empty() ? 1.F : 2.F) + px(16))
                        .cut_top(px(row_height) * static_cast<float>(columns[0].size()) + px(20));
    fill(screen, faded(colour::black, 90));
    fill(box, colour::pane, px(10));
    outline(box, colour::faint, px(10), px(1));

    std::optional<std::string> pressed;
    Box room = box.inset(px(8), px(10));
    for (const std::span<const Line> column : columns) {
        Box rows = room.cut_left(px(column_width)).inset(px(12), 0);
        for (const Line& line : column) {
            const Box row = rows.cut_top(px(row_height));
            if (line.binding == nullptr) {
                text(row, upper_case(line.heading), fonts().caption, colour::accent);
            } else if (auto key = draw_row(row, *line.binding)) {
                pressed = std::move(key);
            }
        }
    }
    touch(box, "menu");
    return touch(screen, "beside the menu").clicked ? "" : pressed;
}

}  // namespace blackjack::inspector
