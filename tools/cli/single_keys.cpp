#include "cli/input.hpp"
#include "cli/output.hpp"

namespace blackjack {
namespace {

constexpr std::chrono::milliseconds pause_that_ends_a_key(600);  // twice a slow typist's time from letter to letter
constexpr std::size_t longest_answer = 100;

bool begins_an_action(std::string_view letters) {
    return std::ranges::any_of(Names<Action>::all, [&](std::string_view word) { return word.starts_with(letters); });
}

/// As `s` does where one may split or surrender.
bool may_mean_two_things(char key, ActionSet legal) {
    const auto is_meant = [key](Action action) { return letter(action) == key || name(action).starts_with(key); };
    return std::ranges::count_if(to_list(legal), is_meant) > 1;
}

/// What has been typed at a prompt, as the terminal shows it.
class TypedText {
public:
    const std::string& text() const { return text_; }

    /// Any key that is not for typing, such as Esc or a function key, takes it all back.
    void press(Key key) {
        const auto byte = static_cast<unsigned char>(key.character);
        const bool is_text = key.type == Key::Type::character && byte >= ' ';
        rub_out(std::exchange(hint_size_, 0));
        if (!is_text) {
            const std::size_t taken_back =
                std::min(text_.size(), key.type == Key::Type::backspace ? 1 : longest_answer);
            text_.resize(text_.size() - taken_back);
            rub_out(taken_back);
        } else if (text_.size() < longest_answer && (byte != ' ' || !text_.empty())) {
            text_ += byte < 0x80 ? key.character : '_';  // no answer has such a letter
            write_output(text_.substr(text_.size() - 1));
        }
    }

    void hint(std::string_view words) {
        write_output(paint(Ink::faint, words));
        hint_size_ = words.size();
    }

    std::string finish() {
        rub_out(hint_size_);
        write_output("\n");
        return std::string(trim(text_));
    }

private:
    static void rub_out(std::size_t count) {
        for (; count > 0; --count) write_output("\b \b");
    }

    std::string text_;
    std::size_t hint_size_ = 0;
};

}  // namespace

bool SingleKeys::acts_alone(std::string_view typed, ActionSet legal) const {
    if (typed.size() != 1 || types_words_slowly_) return false;
    const bool goes_on_with_a_word = !acted_alone_.empty() && begins_an_action(acted_alone_ + typed.front());
    return !goes_on_with_a_word && !may_mean_two_things(typed.front(), legal);
}

std::optional<std::string> SingleKeys::answer(Asking asking, ActionSet legal) {
    TypedText typed;
    while (const auto key = keyboard_.read_key()) {
        const bool deals = asking == Asking::next_deal && key->character == ' ' && typed.text().empty();
        const bool is_entered = key->type == Key::Type::enter && (asking != Asking::action || !typed.text().empty());
        if (!deals && !is_entered) typed.press(*key);
        if (deals || is_entered || typed.text() == "?") {
            const std::string word = std::exchange(acted_alone_, "") + typed.text();
            if (word != typed.text() && !typed.text().empty() && (parse_action(word) || word == "help"))
                types_words_slowly_ = true;
            return typed.finish();
        }
        if (typed.text().empty() || (asking == Asking::number && !is_among(typed.text(), "q c"))) continue;
        if (keyboard_.has_key(pause_that_ends_a_key)) continue;
        if (key->type == Key::Type::character && acts_alone(typed.text(), legal)) return acted_alone_ = typed.finish();
        typed.hint("  (Enter)");
    }
    write_output("\n");
    return std::nullopt;
}

}  // namespace blackjack
