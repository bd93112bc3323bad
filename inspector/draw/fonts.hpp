// The faces that text is set in. Letters beyond Latin-1 are added as they are met, from whichever font has them.
#pragma once

#include <string>
#include <string_view>

#include "draw/imgui_compat.hpp"

namespace blackjack::inspector {

struct Font {
    ImFont* face = nullptr;
    float size = 0;
};

struct Fonts {
    Font body;
    Font strong;
    Font small;
    Font caption;
    Font title;
    Font mono;
};

const Fonts& fonts();
/// Of the sizes made for the faces of cards, the largest that is no larger than this, so that it is never stretched.
Font card_font(float size);

/// The text with `<U+5BFE>` for each character that cannot be drawn, so that two names never look alike for that.
/// Characters that are new are there from the next frame.
std::string drawable(std::string_view text);
bool fonts_lack_characters();

/// Makes the fonts anew if the scale has changed or they lack characters. Call between frames.
void prepare_fonts(float scale);

}  // namespace blackjack::inspector
