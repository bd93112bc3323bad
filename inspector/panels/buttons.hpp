// Rows of buttons, each of which presses a key and takes just the room that it needs.
#pragma once

#include "draw/widgets.hpp"
#include "model/commands.hpp"

namespace blackjack::inspector {

struct KeyButton {
    std::string_view label;
    std::string_view key;
    std::string_view tip{};  ///< The key is added to it.
    Look look = Look::plain;
};

inline Look on_if(bool is_on) { return is_on ? Look::on : Look::plain; }

inline void key_button(Box box, const KeyButton& shown, const Press& press) {
    const std::string tip = shown.tip.empty() ? "" : std::string(shown.tip) + " (" + std::string(shown.key) + ")";
    if (button(box, shown.label, tip, shown.look)) press(shown.key);
}

inline void button_at_left(Box& row, const KeyButton& shown, const Press& press, float gap = 4) {
    key_button(row.cut_left(button_width(shown.label), px(gap)), shown, press);
}

inline void button_at_right(Box& row, const KeyButton& shown, const Press& press, float gap = 4) {
    key_button(row.cut_right(button_width(shown.label), px(gap)), shown, press);
}

/// The letter that chooses it.
inline std::string key_of(Action action) { return upper_case(std::string(1, letter(action))); }

}  // namespace blackjack::inspector
