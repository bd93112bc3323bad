// A number that is typed at the table, by key or by button, while the letters still play the hand.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace blackjack::inspector {

class TypedNumber {
public:
    /// The first key that is typed replaces this.
    explicit TypedNumber(std::string offered = "") : text_(std::move(offered)) {}

    const std::string& text() const { return text_; }

    /// A character, or "Backspace".
    void type(std::string_view key) {
        constexpr std::size_t longest = 9;
        const bool was_offered = std::exchange(is_offered_, false);
        if (key == "Backspace" && !text_.empty()) text_.pop_back();
        if (key.size() != 1) return;
        if (was_offered) text_.clear();
        if (text_.size() < longest) text_ += key;
    }

private:
    std::string text_;
    bool is_offered_ = true;
};

}  // namespace blackjack::inspector
