#include "model/form.hpp"

#include <algorithm>

#include <blackjack/text.hpp>

namespace blackjack::inspector {

std::string Field::value() const {
    if (!trim(typed).empty()) return std::string(trim(typed));
    return suggestions.empty() ? "" : suggestions[chosen].value;
}

bool Field::has_chosen(std::size_t index) const {
    if (trim(typed).empty()) return index == chosen;
    return takes_several && !suggestions[index].value.empty() && is_among(suggestions[index].value, typed);
}

void Field::click(std::size_t index) {
    const std::string& word = suggestions[index].value;
    const bool adds_to_text = takes_several && !word.empty();
    std::string words = adds_to_text ? " " + value() + " " : "";
    if (adds_to_text) words = has_chosen(index) ? replace_all(words, " " + word + " ", " ") : words + word;
    typed = trim(words);
    chosen = adds_to_text ? 0 : index;
}

void Field::press(std::string_view key) {
    const std::size_t count = typed.empty() ? suggestions.size() : 0;
    for (std::size_t step = 1; step <= count; ++step) {
        const std::size_t index = (chosen + (key == "Left" ? count - step : step)) % count;
        if (key == "Left" || key == "Right" || (hint == nullptr && suggestions[index].title.starts_with(key))) {
            chosen = first_in_sight = index;
            return;
        }
    }
}

Field& Form::field(std::string_view name) { return *std::ranges::find(fields, name, &Field::name); }

std::string Form::value_of(std::string_view name) const {
    const Field& found = *std::ranges::find(fields, name, &Field::name);
    return asks(found) ? found.value() : "";
}

bool Form::asks(const Field& field) const {
    return field.only_if.first.empty() || value_of(field.only_if.first) == field.only_if.second;
}

std::size_t Form::beside(std::size_t index, int direction) const {
    for (std::size_t next = index; (next = direction > 0 ? next + 1 : next - 1) < fields.size();) {
        if (asks(fields[next])) return next;
    }
    return index;
}

std::vector<Suggestion> numbers_from(int first, int last) {
    std::vector<Suggestion> numbers;
    for (int number = first; number <= last; ++number) numbers.push_back({std::to_string(number)});
    return numbers;
}

}  // namespace blackjack::inspector
