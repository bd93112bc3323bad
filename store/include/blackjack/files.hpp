// Rules as TOML: a `base` preset and the keys that change it.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "blackjack/rules.hpp"

namespace blackjack {

/// Not yet validated as a whole, since further changes may follow. Throws Error naming the line.
Rules read_rules_file(const std::filesystem::path& file);

/// A preset's name or a file, then changes of the form `key=value`. Throws Error unless the result is valid.
Rules choose_rules(const std::string& preset_or_file, std::span<const std::string> changes);

/// Every key, each with its meaning as a comment.
std::string rules_toml(const Rules& rules);

}  // namespace blackjack
