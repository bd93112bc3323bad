#pragma once

#include <string>

#include "inspector/model/workspace.hpp"

namespace blackjack::inspector {

/// Says where the cursor is and what state the file is in.
std::string window_title(const Workspace& workspace);

}  // namespace blackjack::inspector
