#pragma once

#include "inspector/draw/box.hpp"

namespace blackjack::inspector {

/// Every key, from the table that gives them their meaning.
void draw_help(Box box);

}  // namespace blackjack::inspector
