// Events in the form that seals hash.
#pragma once

#include <string>

#include "blackjack/event.hpp"

namespace blackjack {

/// Appends the event as RFC 8785 JSON and a line feed.
void append_canonical_line(std::string& text, const Event& event);

}  // namespace blackjack
