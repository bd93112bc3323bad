// Standard input, by line or by key, that gives up when the program is asked to stop.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace blackjack {

bool input_is_terminal();

/// Without its ending, and cut off at 64 KiB. Nothing at the end of input or after an interrupt.
std::optional<std::string> read_line();

struct Key {
    enum class Type : std::uint8_t { character, enter, backspace, left, right, up, down, home, end, other };
    Type type = Type::other;
    char character = 0;  ///< In lower case.
};

enum class Screen : std::uint8_t { scrolling, full };

/// Puts the terminal into single-key mode for as long as it lives, except while the program is suspended. There can be
/// only one at a time.
class Keyboard {
public:
    explicit Keyboard(Screen screen = Screen::scrolling);
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    /// Nothing for Ctrl-D, the end of input or an interrupt. Calls `redraw` when the program has been continued.
    std::optional<Key> read_key(const std::function<void()>& redraw = [] {});
    /// Waits up to this long for one.
    bool has_key(std::chrono::milliseconds patience) const;
    /// `read_line` with the terminal's own echo and editing, for text in which no key is special.
    std::optional<std::string> read_whole_line();
};

}  // namespace blackjack
