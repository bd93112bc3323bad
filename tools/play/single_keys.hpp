// Answers from a terminal, where a key acts at once. Somebody who types a whole word must not act with its other
// letters.
#pragma once

#include <optional>
#include <string>

#include "blackjack/action.hpp"
#include "tools/terminal/input.hpp"

namespace blackjack {

/// Each question gives nothing on quitting.
class SingleKeys {
public:
    /// One character.
    std::optional<std::string> key(ActionSet legal);
    /// Empty for Enter or Space; otherwise as `key`.
    std::optional<std::string> key_or_enter();
    /// All up to Enter, with an echo. `?` and the rest of a word come back at once.
    std::optional<std::string> number();
    std::optional<std::string> whole_line() { return keyboard_.read_whole_line(); }

    /// Whether the last character was no answer, but went on spelling an action's word.
    bool is_in_a_word() const { return word_.size() > 1; }

private:
    std::optional<Key> next(ActionSet legal);
    std::string echoed() const;

    Keyboard keyboard_;
    std::string word_;  ///< The last character, with those before it if together they begin an action's word.
};

}  // namespace blackjack
