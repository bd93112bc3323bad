#pragma once

#include "panels/buttons.hpp"

namespace blackjack::inspector {

/// All that can be done in this view, with its keys, from the table that gives them their meaning. Gives the key that
/// was clicked, or "" for a click beside the menu.
std::optional<std::string> draw_menu(Box screen, View view);

}  // namespace blackjack::inspector
