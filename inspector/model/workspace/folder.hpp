#pragma once

#include <string>
#include <vector>

namespace blackjack::inspector {

/// The folders, databases and logs whose paths begin with what has been typed, folders first and ending in a slash.
std::vector<std::string> complete_path(const std::string& typed);

}  // namespace blackjack::inspector
