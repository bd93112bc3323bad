// Several things asked at once. Each has suggestions to click, a text to type, or both.
#pragma once

#include <string>
#include <vector>

namespace blackjack::inspector {

struct Suggestion {
    std::string title;
    std::string value = title;
};

struct Field {
    std::string_view name;
    std::vector<Suggestion> suggestions{};
    const char* hint = nullptr;  ///< Text can be typed if there is a hint.
    /// It is asked only while another field has this value.
    std::pair<std::string_view, std::string_view> only_if{};
    bool takes_several = false;  ///< A click then adds a suggestion to the text, or takes it out.
    std::size_t chosen = 0;
    std::string typed{};             ///< It takes the place of the chosen suggestion.
    std::size_t first_in_sight = 0;  ///< Where the suggestions do not all fit.

    std::string value() const;
    bool has_chosen(std::size_t index) const;
    void click(std::size_t index);
    /// Left and Right go through the suggestions. Where no text can be typed, a character goes to the next that begins
    /// with it.
    void press(std::string_view key);
};

struct Form {
    std::vector<Field> fields{};

    /// The field must be there.
    Field& field(std::string_view name);
    std::string value_of(std::string_view name) const;
    bool asks(const Field& field) const;
    /// The nearest field in this direction that is asked, or else the same one.
    std::size_t beside(std::size_t index, int direction) const;
};

std::vector<Suggestion> numbers_from(int first, int last);

}  // namespace blackjack::inspector
