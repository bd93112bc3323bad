// The system's fonts, through fontconfig. Only those that ImGui can read are ever given out.
#pragma once

#include <span>

namespace blackjack::inspector {

/// It stays mapped for as long as the program runs.
struct FontFile {
    std::span<unsigned char> bytes;
    int face = 0;             ///< Within a collection.
    float height_in_ems = 1;  ///< ImGui sizes a font by its ascent and descent, which differ from font to font.
};

/// The best match for a fontconfig pattern that has this character; null if there is none.
const FontFile* font_with(const char* pattern, char32_t character);

}  // namespace blackjack::inspector
