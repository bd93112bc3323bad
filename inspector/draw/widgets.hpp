// The few things that every pane is made of. Text is drawn as it is, and never read as a format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "inspector/draw/box.hpp"
#include "inspector/draw/theme.hpp"
#include "inspector/draw/touch.hpp"

namespace blackjack::inspector {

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

enum class Focus : std::uint8_t { leave, select_all, at_end };

/// Says whether Enter was pressed in it.
bool text_field(Box box, const char* id, std::string& content, const char* hint, Focus focus);

void progress_bar(Box box, double share);

/// A number with a true minus sign, which is as wide as a plus.
std::string typeset(std::string number);

}  // namespace blackjack::inspector
