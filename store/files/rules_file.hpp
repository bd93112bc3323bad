// What a rules file shares with the files that hold rules among other things.
#pragma once

#include <blackjack/rules.hpp>

#include "store/files/toml_file.hpp"

namespace blackjack {

/// Whether a line without `=` may be meant as a rule, as `surender: true` and `deks 2` are. To skip such a line as a
/// title would change the game without a word.
bool looks_like_rule(std::string_view line);

/// From `base` and the keys beside it, but for those in `other_keys`, which has spaces between its words. Without a
/// `base` they change `rules`. Throws Error naming the line.
Rules rules_in(const std::filesystem::path& file, const toml::table& table, std::string_view other_keys = "",
               Rules rules = {});

/// `double = "any"`
std::string rule_as_toml(const RuleValue& rule);

}  // namespace blackjack
