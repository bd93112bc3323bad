#include "tools/play/single_keys.hpp"

#include <algorithm>

#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

bool begins_an_action(std::string_view letters) {
    return std::ranges::any_of(Names<Action>::all, [&](std::string_view word) { return word.starts_with(letters); });
}

}  // namespace

// A word's second letter is taken as a choice if it is a legal one: `s` then `p` may well be meant. From then on the
// rest of the word, and the Enter after it, are dropped.
std::optional<Key> SingleKeys::next(ActionSet legal) {
    while (const auto key = keyboard_.read_key()) {
        const bool was_in_a_word = is_in_a_word();
        if (key->type != Key::Type::character) {
            word_.clear();
            if (was_in_a_word && key->type == Key::Type::enter) continue;
            return key;
        }
        const std::string letter(1, key->character);
        const auto action = parse_action(letter);
        const bool is_meant = !was_in_a_word && action && legal.contains(*action);
        word_ = !is_meant && begins_an_action(word_ + letter) ? word_ + letter : letter;
        if (!was_in_a_word || !is_in_a_word()) return key;
    }
    write_output("\n");
    return std::nullopt;
}

std::string SingleKeys::echoed() const {
    std::string character(1, word_.back());
    say("{}", printable(character));
    return character;
}

std::optional<std::string> SingleKeys::key(ActionSet legal) {
    while (const auto key = next(legal)) {
        if (key->type == Key::Type::character) return echoed();
    }
    return std::nullopt;
}

std::optional<std::string> SingleKeys::key_or_enter() {
    while (const auto key = next({})) {
        if (key->type == Key::Type::enter || key->character == ' ') {
            write_output("\n");
            return "";
        }
        if (key->type == Key::Type::character) return echoed();
    }
    return std::nullopt;
}

std::optional<std::string> SingleKeys::number() {
    std::string digits;
    while (const auto key = next({})) {
        if (key->type == Key::Type::enter) {
            write_output("\n");
            return std::string(trim(digits));
        }
        if (digits.empty() && (key->character == '?' || is_in_a_word())) return echoed();
        if (key->type == Key::Type::backspace && !digits.empty()) {
            digits.pop_back();
            write_output("\b \b");
        } else if (key->character >= ' ' && key->character <= '~') {
            digits += key->character;
            write_output(std::string(1, key->character));
        }
    }
    return std::nullopt;
}

}  // namespace blackjack
