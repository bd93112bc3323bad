// What the readers of JSON share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <simdjson.h>

namespace blackjack {

using JsonValue = simdjson::dom::element;

/// Valid until this thread parses another text. Throws Damage unless all of the text is one object.
simdjson::dom::object parse_object(std::string_view text);

/// JSON has one kind of number: 25.0 is 25, to our schemas and to the seals' canonical form.
std::optional<std::int64_t> whole_number(JsonValue value);
std::optional<std::string_view> string_in(JsonValue value);

/// As one line, with whole numbers in their plain form.
std::string text_of(JsonValue value);

}  // namespace blackjack
