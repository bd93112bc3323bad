// Standard input, by line or by key, that gives up when the program is asked to stop.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <termios.h>

namespace blackjack {

/// From now on Ctrl-C, SIGTERM and SIGHUP only set a flag, so that the program can end in good order.
void catch_interrupts();
bool interrupted();

bool input_is_terminal();

/// Without its ending, and cut off at 64 KiB. Nothing at the end of input or after an interrupt.
std::optional<std::string> read_line();

struct Key {
    enum class Type : std::uint8_t { character, enter, backspace, left, right, up, down, home, end, other };
    Type type = Type::other;
    char character = 0;  ///< In lower case.
};

/// Puts the terminal into single-key mode for as long as it lives.
class Keyboard {
public:
    Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    /// Nothing for q, Ctrl-D, the end of input or an interrupt.
    std::optional<Key> read_key();

private:
    termios original_{};
    termios single_keys_{};
};

}  // namespace blackjack
