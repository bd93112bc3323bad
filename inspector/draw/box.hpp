// A rectangle on screen. Panes are laid out by cutting pieces off one.
#pragma once

#include <algorithm>
#include <cmath>

#include "inspector/draw/imgui_compat.hpp"

namespace blackjack::inspector {

struct Box {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    float width() const { return right - left; }
    float height() const { return bottom - top; }
    ImVec2 min() const { return {left, top}; }
    ImVec2 max() const { return {right, bottom}; }
    ImVec2 centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    /// The point at these fractions of the width and height.
    ImVec2 at(float across, float down) const { return {left + across * width(), top + down * height()}; }

    Box inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
    Box centred(float box_width, float box_height) const {
        const float x = std::round(centre().x - box_width / 2);
        const float y = std::round(centre().y - box_height / 2);
        return {x, y, x + box_width, y + box_height};
    }

    /// Each takes a piece off this box, and a gap after it.
    Box cut_left(float size, float gap = 0) {
        const Box piece{left, top, std::min(left + size, right), bottom};
        left = std::min(piece.right + gap, right);
        return piece;
    }
    Box cut_right(float size, float gap = 0) {
        const Box piece{std::max(right - size, left), top, right, bottom};
        right = std::max(piece.left - gap, left);
        return piece;
    }
    Box cut_top(float size, float gap = 0) {
        const Box piece{left, top, right, std::min(top + size, bottom)};
        top = std::min(piece.bottom + gap, bottom);
        return piece;
    }
    Box cut_bottom(float size, float gap = 0) {
        const Box piece{left, std::max(bottom - size, top), right, bottom};
        bottom = std::max(piece.top - gap, top);
        return piece;
    }
};

}  // namespace blackjack::inspector
