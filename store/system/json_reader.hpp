// What the readers of JSON share.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include <simdjson.h>

namespace blackjack {

using JsonValue = simdjson::dom::element;

/// Valid until this thread parses another text. Throws Damage unless all of the text is one object.
simdjson::dom::object parse_object(std::string_view text);

/// JSON has one kind of number: 25.0 is 25, to our schemas and to the seals' canonical form.
inline std::optional<std::int64_t> whole_number(JsonValue value) {
    if (value.is_int64()) return value.get_int64().value_unsafe();
    if (!value.is_number()) return std::nullopt;
    const double number = value.get_double().value_unsafe();
    if (number != std::trunc(number) || std::abs(number) > static_cast<double>(largest_number)) return std::nullopt;
    return static_cast<std::int64_t>(number);
}

inline std::optional<std::string_view> string_in(JsonValue value) {
    return value.is_string() ? std::optional(value.get_string().value_unsafe()) : std::nullopt;
}

/// As one line, with whole numbers in their plain form.
std::string text_of(JsonValue value);

}  // namespace blackjack
