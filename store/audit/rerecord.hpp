#pragma once

#include <cstdint>
#include <filesystem>

#include "blackjack/money.hpp"
#include <blackjack/games.hpp>

namespace blackjack {

struct Rerecording {
    std::int64_t rounds = 0;
    std::int64_t rounds_changed = 0;
    std::int64_t choices_dropped = 0;  ///< No longer legal, or no longer reached.
    std::int64_t choices_added = 0;    ///< A stand or a decline, where the recorded choices ran out.
    Money net_before{};
    Money net_after{};
};

/// Throws Error for a fair game's log, a pipe, and a file that is no log.
void require_rerecordable(const std::filesystem::path& log);

/// Whether a seeded log whose play is right has been edited in some other way, so that `verify` calls it damaged.
bool needs_new_seals(const std::filesystem::path& log);

/// Plays a log again from its seed and choices, round by round, and replaces it. Its comments stay where they were.
/// Throws Damage if a line or a time is unreadable.
Rerecording rerecord(const std::filesystem::path& log);

/// One round as `rerecord` would write it. Throws Error if the engine cannot start it.
Round as_the_engine_plays(const Round& recorded);

}  // namespace blackjack
