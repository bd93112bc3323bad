// The rules as a list of keys, from which files, logs and help are all made.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "blackjack/rules.hpp"
#include "engine/rules/format.hpp"

namespace blackjack {

enum class RuleType : std::uint8_t { flag, number, word };

struct RuleValue {
    std::string_view key;
    RuleType type;
    std::string text;
    std::string_view meaning;
};

/// Every key that the format has, with its value, in the order of `Rules`.
std::vector<RuleValue> rule_values(const Rules& rules, Format format);

/// "stand_on = 17"
std::string key_text(const Rules& rules, std::string_view key);

/// The lowest format whose missing keys these rules leave at their defaults.
Format format_of(const Rules& rules);

struct Preset {
    std::string_view name;
    std::string_view summary;
    Rules rules;
};

const std::array<Preset, 4>& presets();

/// The nearest preset and how these rules differ from it: "casino", "casino, decks=2".
std::string rules_text(const Rules& rules);

}  // namespace blackjack
