// The versions of the stored format. Every rule key, kind of event and field names the one that brought it.
#pragma once

#include <cstdint>

namespace blackjack {

enum class Format : std::int64_t { one = 1, two };

/// The highest that this version reads. Nothing is written or sealed by it: a game has the lowest format that can
/// express it, and a database the highest of its games.
inline constexpr Format newest_format = Format::two;

/// It brought the house, signatures, and the face-down deal that names no card.
inline constexpr Format fair_games_since = Format::two;

constexpr std::int64_t number(Format format) { return static_cast<std::int64_t>(format); }

}  // namespace blackjack
