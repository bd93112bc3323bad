#include "model/form.hpp"

#include <algorithm>

#include <blackjack/text.hpp>

namespace blackjack::inspector {

std::string Field::value() const {
    if (!trim(typed).empty()) return std::string(trim(typed));
    return suggestions.empty() ? "" : suggestions[chosen].value;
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
