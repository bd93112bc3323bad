#pragma once

#include <cmath>

#include "draw/fonts.hpp"
#include "model/shown.hpp"

namespace blackjack::inspector {

// A rectangle on screen. Panes are laid out by cutting pieces off one.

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

// Colours, and the scale at which everything is drawn.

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

// The mouse. A double click acts on one thing only: whatever appears under the pointer in the middle of one ignores it.

struct Touch {
    bool hovered = false;
    bool clicked = false;
    bool held = false;
    float across = 0;  ///< Where the mouse is, from 0 to 1.
    float down = 0;
};

/// Makes the box answer to the mouse. Of overlapping boxes, the first one made wins.
Touch touch(Box box, std::string_view id);

/// Call as a mouse button goes down, saying whether that goes on with the click before it.
void note_press(bool is_further_click);

/// While it lives, what is touched counts as new for each new number: Hit is another button at the next decision.
class Occasion {
public:
    explicit Occasion(std::int64_t number) { ImGui::PushID(static_cast<int>(number)); }
    Occasion(const Occasion&) = delete;
    Occasion& operator=(const Occasion&) = delete;
    ~Occasion() { ImGui::PopID(); }
};

// The few things that every pane is made of. Text is drawn as it is, and never read as a format.

enum class Align : std::uint8_t { left, centre, right };

ImDrawList& canvas();
void fill(Box box, Colour colour, float rounding = 0);
void outline(Box box, Colour colour, float rounding, float thickness);
/// Draws a pane's background and gives the room inside it.
Box pane(Box box);

float text_width(std::string_view content, Font font);
/// One line, centred in the box's height and ending in "…" if it is too long. Red suits are drawn red.
void text(Box box, std::string_view content, Font font, Colour colour, Align align = Align::left);
/// Wraps at spaces and commas, and gives the height taken. With no colour it only measures.
float paragraph(Box box, std::string_view content, Font font, Colour colour);
/// As `text`, centred and turned upside down.
void inverted_text(Box box, std::string_view content, Font font, Colour colour);
/// A word on a tinted, rounded ground, as wide as `chip_width`.
void chip(Box box, std::string_view content, Colour colour);
float chip_width(std::string_view content);

void tooltip(std::string_view content);

enum class Look : std::uint8_t { plain, on, primary, disabled };

bool button(Box box, std::string_view label, std::string_view tip, Look look = Look::plain);
float button_width(std::string_view label);

// Each of these takes just the room that it needs off one side of a box, and a gap after it.

inline void text_at_left(Box& row, std::string_view content, Font font, Colour colour, float gap) {
    text(row.cut_left(text_width(content, font), px(gap)), content, font, colour);
}
inline void text_at_right(Box& row, std::string_view content, Font font, Colour colour, float gap) {
    text(row.cut_right(text_width(content, font), px(gap)), content, font, colour);
}
inline void paragraph_at_top(Box& room, std::string_view content, Font font, Colour colour, float gap,
                             float most = FLT_MAX) {
    room.cut_top(paragraph(Box(room).cut_top(most), content, font, colour), px(gap));
}

/// A label under which a list or a pane shows one of several things. Says whether it was clicked.
bool tab_at_left(Box& row, std::string_view title, bool is_current, Colour ink = colour::muted);

enum class Focus : std::uint8_t { leave, select_all, at_end };

/// Says whether Enter was pressed in it.
bool text_field(Box box, const char* id, std::string& content, const char* hint, Focus focus);

void progress_bar(Box box, double share);

/// A number with a true minus sign, which is as wide as a plus.
std::string typeset(std::string number);

// Lists of any length. They scroll by whole rows: by pixels they would lose their accuracy near a million.

/// `top` is the first row in sight, from 0 to `highest_top`. Gives it as the mouse leaves it.
std::int64_t scrollbar(Box track, std::string_view id, std::int64_t top, std::int64_t highest_top, float share_shown);

/// The rows that the wheel asks for over this box, downwards.
std::int64_t wheel_rows(Box box);

class ListView {
public:
    struct Rows {
        std::size_t count;
        float height;
        std::optional<std::size_t> selected;
        std::function<void(Box, std::size_t)> draw;
    };

    /// Scrolls to the selection when that moves. Gives the row that was clicked.
    std::optional<std::size_t> draw(Box box, std::string_view id, const Rows& rows);
    std::int64_t rows_in_sight() const { return rows_in_sight_; }

    /// The room that is kept at the right.
    static float scrollbar_width() { return px(12); }

private:
    void follow(std::int64_t selected);

    std::int64_t top_ = 0;
    std::int64_t rows_in_sight_ = 1;
    std::optional<std::size_t> followed_;
};

/// What was observed as a solid bar, beside what was expected as a hollow one.
void draw_bar_chart(Box box, std::string_view title, std::span<const Bar> bars, Colour ink);

// Playing cards, drawn as shapes so that they are sharp at any size.

inline constexpr float card_aspect = 1.4F;
/// How much of a card's width must stay uncovered for its rank and suit to be read.
inline constexpr float card_index_share = 0.27F;

void draw_card(Box box, const ShownCard& card);
/// Rank over suit and no more, for where a whole card would be too small to read.
void draw_card_tile(Box box, const ShownCard& card);
void draw_card_space(Box box);

}  // namespace blackjack::inspector
