// Colours, and the scale at which everything is drawn.
#pragma once

#include <cstdint>

#include "blackjack/event.hpp"
#include <blackjack/grading.hpp>
#include "inspector/draw/fonts.hpp"

namespace blackjack::inspector {

using Colour = ImU32;

constexpr Colour rgb(std::uint32_t hex, std::uint32_t alpha = 255) {
    return IM_COL32(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, alpha);
}
constexpr Colour faded(Colour colour, std::uint32_t alpha) {
    return (colour & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

namespace colour {
inline constexpr Colour window = rgb(0x101317);
inline constexpr Colour pane = rgb(0x1A1F26);
inline constexpr Colour raised = rgb(0x272E38);
inline constexpr Colour hovered = rgb(0x343D4A);
inline constexpr Colour selected = rgb(0x26456E);
inline constexpr Colour text = rgb(0xE8EBEF);
inline constexpr Colour muted = rgb(0x9BA5B3);
inline constexpr Colour faint = rgb(0x7A8595);
inline constexpr Colour accent = rgb(0x6FB1FF);
inline constexpr Colour good = rgb(0x62D68F);
inline constexpr Colour bad = rgb(0xFF7D75);
inline constexpr Colour gold = rgb(0xF2C45A);
inline constexpr Colour branch = rgb(0xC3A2FF);
inline constexpr Colour white = rgb(0xFFFFFF);
inline constexpr Colour black = rgb(0x000000);
}  // namespace colour

Colour colour_of(Outcome outcome);
Colour colour_of(Severity severity);

/// Lengths are written for 100% and rounded to whole pixels.
float px(float length);

/// Call before each frame: it prepares the fonts too.
void set_scale(float scale);

}  // namespace blackjack::inspector
