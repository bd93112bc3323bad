// What is drawn over the panes, or in place of them.
#pragma once

#include "inspector/draw/widgets.hpp"
#include "inspector/model/commands.hpp"

namespace blackjack::inspector {

void draw_welcome(Box box, bool opening, const Press& press);
void draw_notice(Box area, const Notice& notice);

}  // namespace blackjack::inspector
