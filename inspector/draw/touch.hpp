// The mouse. A double click acts on one thing only: whatever appears under the pointer in the middle of one ignores it.
#pragma once

#include <cstdint>
#include <string_view>

#include "inspector/draw/box.hpp"

namespace blackjack::inspector {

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

}  // namespace blackjack::inspector
