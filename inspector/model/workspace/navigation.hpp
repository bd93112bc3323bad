// Going to faults, matches and findings, in whichever game they are. Each throws Error if it cannot.
#pragma once

#include <cstddef>
#include <optional>

#include "inspector/model/workspace.hpp"

namespace blackjack::inspector {

void go_to_fault(Workspace& workspace, std::size_t index);
/// The steps wrap around.
void step_fault(Workspace& workspace, int direction);

/// The cursor stops with the decision that matched still to be made.
void go_to_match(Workspace& workspace, std::size_t index);
void step_match(Workspace& workspace, int direction);
/// The match that is on screen, if one is.
std::optional<std::size_t> current_match(const Workspace& workspace);

/// Of those that `show_findings` lists. It selects the finding's game in the list.
void go_to_finding(Workspace& workspace, std::size_t index);

}  // namespace blackjack::inspector
