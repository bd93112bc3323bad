// Answers from a terminal, where a key alone is enough, but a word must do what it says or nothing. So a letter acts
// only once no other has followed it for a moment, or with Enter; and two letters or more wait for Enter.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "blackjack/action.hpp"
#include "tools/cli/input.hpp"

namespace blackjack {

/// Each gives what was typed, in lower case; or nothing at the end of input.
class SingleKeys {
public:
    /// A letter that begins another legal action's word waits for Enter, however long that takes.
    std::optional<std::string> action(ActionSet legal);
    /// Empty for Enter or Space.
    std::optional<std::string> key_or_enter();
    /// Only `?` and `q` come without Enter.
    std::optional<std::string> number();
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
