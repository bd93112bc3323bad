#pragma once

#include <span>
#include <string>

#include "store/rounds/game.hpp"

namespace blackjack {

/// It is sound; or it is as it was sealed and only breaks the rules, which makes a test.
bool can_be_excerpted(const CheckedRound& checked);

/// A finished round as the log of a one-round stacked game, which gives away no other card. Throws Error for an open
/// round, and Damage for one that cannot be excerpted.
std::string excerpt_log(const Game& game, const CheckedRound& checked);

/// The same for a finished round that was never recorded, and so has no origin.
std::string unrecorded_round_log(const Rules& rules, StartedBy started_by, Timestamp started,
                                 std::span<const Event> round);

}  // namespace blackjack
