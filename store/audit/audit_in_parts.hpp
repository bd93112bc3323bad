// A shoe depends only on the seed and its number, so a long seeded game can be audited on every core.
#pragma once

#include <optional>

#include "blackjack/verify.hpp"

namespace blackjack {

inline constexpr Seq events_in_a_part = 32'768;

/// The report that one audit from end to end would give, if the game is seeded and without a fault. Otherwise
/// nothing: only that one audit can say which faults follow from others.
std::optional<GameReport> audit_in_parts(const Database& database, GameId game, const std::optional<Receipt>& receipt);

}  // namespace blackjack
