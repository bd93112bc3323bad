#pragma once

#include <span>

#include "engine/analysis/fairness/suspicion.hpp"
#include "inspector/draw/widgets.hpp"

namespace blackjack::inspector {

/// What was observed as a solid bar, beside what was expected as a hollow one.
void draw_bar_chart(Box box, std::string_view title, std::span<const Bar> bars, Colour ink);

}  // namespace blackjack::inspector
