// The keys of the query language.
#pragma once

#include <string_view>

#include <blackjack/search.hpp>

namespace blackjack {

/// The test for one `key:value`. Throws Error for an unknown key or value.
Term make_term(std::string_view key, std::string_view value);

}  // namespace blackjack
