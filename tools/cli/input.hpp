// Standard input, by line or by key, that gives up when the program is asked to stop.
#pragma once

#include <functional>

#include <blackjack/rules.hpp>

namespace blackjack {

bool input_is_terminal();

/// Without its ending, and cut off at 64 KiB. Nothing at the end of input or after an interrupt.
std::optional<std::string> read_line();
/// For a pipe, which has no echo of its own.
std::optional<std::string> read_and_echo_line();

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

// Answers from a terminal, where a key alone is enough, but a word must do what it says or nothing. So a letter acts
// only once no other has followed it for a moment, or with Enter; and two letters or more wait for Enter.

/// Each gives what was typed, in lower case; or nothing at the end of input.
class SingleKeys {
public:
    /// A letter that begins another legal action's word waits for Enter, however long that takes.
    std::optional<std::string> action(ActionSet legal) { return answer(Asking::action, legal); }
    /// Empty for Enter or Space.
    std::optional<std::string> key_or_enter() { return answer(Asking::next_deal, {}); }
    /// Only `?`, `c` and `q` come without Enter.
    std::optional<std::string> number() { return answer(Asking::number, {}); }
    std::optional<std::string> whole_line() { return keyboard_.read_whole_line(); }

private:
    enum class Asking : std::uint8_t { action, next_deal, number };

    std::optional<std::string> answer(Asking asking, ActionSet legal);
    bool acts_alone(std::string_view typed, ActionSet legal) const;

    Keyboard keyboard_;
    std::string acted_alone_;  ///< The last answer, if no Enter ended it: it may have been the start of a slow word.
    bool types_words_slowly_ = false;  ///< Once it has been, every answer waits for Enter.
};

}  // namespace blackjack
