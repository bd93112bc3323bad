#pragma once

#include <string>

#include "store/rounds/round_reader.hpp"

namespace blackjack {

/// A finished round as the log of a one-round stacked game, which gives away no other card.
/// Throws Error for an open round, and Damage for one that does not match its seal.
std::string excerpt_log(const Round& round, Timestamp game_started);

}  // namespace blackjack
