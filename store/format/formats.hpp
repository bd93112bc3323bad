// Which format a game has.
#pragma once

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "blackjack/event.hpp"
#include "engine/rules/keys.hpp"

namespace blackjack {

/// The lowest that can express the game. It follows from the setup, so the two cannot disagree.
inline Format format_of(const Setup& setup) {
    return std::max(format_of(setup.rules), setup.house ? fair_games_since : Format::one);
}

/// Throws Error if a file states a format that this version does not know.
inline void refuse_if_newer(std::int64_t stated) {
    if (stated <= number(newest_format)) return;
    throw Error(fmt::format("made by a newer version (format {}; this version reads up to {}): upgrade blackjack",
                            stated, number(newest_format)));
}

}  // namespace blackjack
