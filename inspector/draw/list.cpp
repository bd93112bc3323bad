#include "inspector/draw/list.hpp"

#include <utility>

#include <fmt/format.h>

namespace blackjack::inspector {

std::int64_t scrollbar(Box track, std::string_view id, std::int64_t top, std::int64_t highest_top, float share_shown) {
    if (highest_top <= 0) return 0;
    const float height = std::max(px(24), track.height() * std::min(share_shown, 0.9F));
    const float travel = track.height() - height;
    const Touch mouse = touch(track, fmt::format("{} scrollbar", id));
    if (mouse.held && travel > 0) {
        const float share = std::clamp((mouse.down * track.height() - height / 2) / travel, 0.F, 1.F);
        top = std::llround(static_cast<double>(share) * static_cast<double>(highest_top));
    }
    track.top += travel * static_cast<float>(top) / static_cast<float>(highest_top);
    fill(track.cut_top(height).inset(px(2), 0), mouse.hovered || mouse.held ? colour::faint : colour::hovered, px(3));
    return top;
}

std::int64_t wheel_rows(Box box) {
    const bool is_over = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(box.min(), box.max());
    return is_over ? -std::lround(3 * ImGui::GetIO().MouseWheel) : 0;
}

void ListView::follow(std::int64_t selected) {
    if (selected < top_ - rows_in_sight_ || selected >= top_ + 2 * rows_in_sight_) {
        top_ = selected - rows_in_sight_ / 3;
    } else {
        top_ = std::clamp(top_, selected - rows_in_sight_ + 1, selected);
    }
}

std::optional<std::size_t> ListView::draw(Box box, std::string_view id, const Rows& rows) {
    const auto count = static_cast<std::int64_t>(rows.count);
    rows_in_sight_ = std::max<std::int64_t>(static_cast<std::int64_t>(box.height() / rows.height), 1);
    if (std::exchange(followed_, rows.selected) != rows.selected && rows.selected)
        follow(static_cast<std::int64_t>(*rows.selected));
    const std::int64_t highest_top = std::max<std::int64_t>(count - rows_in_sight_, 0);
    top_ = std::clamp<std::int64_t>(top_ + wheel_rows(box), 0, highest_top);
    top_ = scrollbar(box.cut_right(scrollbar_width()), id, top_, highest_top,
                     static_cast<float>(rows_in_sight_) / static_cast<float>(std::max<std::int64_t>(count, 1)));

    std::optional<std::size_t> clicked;
    for (std::int64_t place = top_; place < std::min(count, top_ + rows_in_sight_); ++place) {
        const auto index = static_cast<std::size_t>(place);
        const Box row = box.cut_top(rows.height);
        const Touch mouse = touch(row, fmt::format("{} {}", id, index));
        if (index == rows.selected || mouse.hovered)
            fill(row, index == rows.selected ? colour::selected : colour::raised, px(5));
        if (mouse.clicked) clicked = index;
        rows.draw(row.inset(px(8), 0), index);
    }
    return clicked;
}

}  // namespace blackjack::inspector
