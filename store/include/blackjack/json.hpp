// The JSON library's ordered object. Its header is slow to compile, so few files include this one.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "blackjack/rules.hpp"
#include <blackjack/rules.hpp>

namespace blackjack {

using Json = nlohmann::ordered_json;

/// One line that is safe to show on a terminal.
std::string json_line(const Json& value);

/// RFC 8785, for values without fractions.
std::string canonical_json(const Json& value);

/// With its keys in order, and those of the objects in it.
Json sorted(const Json& value);

/// Every key that the format has.
Json rules_json(const Rules& rules, Format format);

/// A list of cards, actions or other things that have names.
template <typename Items>
Json names_of(const Items& items) {
    Json names = Json::array();
    for (const auto item : items) names.push_back(name(item));
    return names;
}

}  // namespace blackjack
