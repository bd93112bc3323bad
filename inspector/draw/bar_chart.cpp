#include <fmt/format.h>

#include "draw/widgets.hpp"

namespace blackjack::inspector {
namespace {

void draw_key(Box row, Colour ink) {
    const auto entry = [&](std::string_view word) {
        text_at_right(row, word, fonts().small, colour::muted, 5);
        return row.cut_right(px(10), px(14)).centred(px(10), px(10));
    };
    outline(entry("expected"), colour::muted, 0, px(1));
    fill(entry("recorded"), ink);
}

/// Gives the bar, which stands on the bottom of its slot, and writes its number above it if there is room.
Box raise_bar(Box slot, double value, double highest, bool is_numbered, Colour ink) {
    const float label_height = px(18);
    const Box bar = slot.cut_bottom(std::round((slot.height() - label_height) * static_cast<float>(value / highest)));
    if (is_numbered)
        text(slot.cut_bottom(label_height).inset(-px(4), 0), with_commas(std::llround(value)), fonts().caption, ink,
             Align::centre);
    return bar;
}

}  // namespace

void draw_bar_chart(Box box, std::string_view title, std::span<const Bar> bars, Colour ink) {
    text(box.cut_top(px(20)), title, fonts().small, colour::text);
    draw_key(box.cut_top(px(20)), ink);
    Box labels = box.cut_bottom(px(20), px(2));
    fill({box.left, box.bottom, box.right, box.bottom + 1}, colour::hovered);

    double highest = 1;
    for (const Bar& bar : bars) highest = std::max({highest, bar.count.observed, bar.count.expected});
    const float group_width = std::floor(box.width() / static_cast<float>(bars.size()));
    const float bar_width = std::floor(std::min(group_width * 0.38F, px(70)));
    const bool is_numbered = text_width(with_commas(std::llround(highest)), fonts().caption) <= bar_width + px(5);
    for (const Bar& bar : bars) {
        const Box group = box.cut_left(group_width);
        Box pair = group.centred(2 * bar_width + px(2), group.height());
        fill(raise_bar(pair.cut_left(bar_width, px(2)), bar.count.observed, highest, is_numbered, ink), ink);
        outline(raise_bar(pair, bar.count.expected, highest, is_numbered, colour::muted), colour::muted, 0, px(1));
        text(labels.cut_left(group_width), bar.label, fonts().small, colour::muted, Align::centre);
        if (touch(group, "bar " + bar.label).hovered)
            tooltip(fmt::format("{:.0f} recorded, {:.1f} expected", bar.count.observed, bar.count.expected));
    }
}

}  // namespace blackjack::inspector
