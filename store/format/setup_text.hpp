// A game's start as canonical JSON, both ways.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "blackjack/event.hpp"

namespace blackjack {

/// The fields that only game_start has, as a database stores them.
std::string canonical_setup(const Setup& setup);

/// All of game_start, as its seal hashes it.
std::string canonical_game_start(const Event& event);

/// Reads exactly what `canonical_setup` writes. Throws Damage for anything else, and Error for a newer format.
std::shared_ptr<const Setup> parse_canonical_setup(std::string_view text);

}  // namespace blackjack
