// The grades of a game's decisions, added up.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/analysis/grading/grade.hpp"
#include "store/rounds/game.hpp"

namespace blackjack {

struct Review {
    std::int64_t rounds = 0;
    std::int64_t decisions = 0;
    std::int64_t mistake_count = 0;
    Account account;
    std::vector<Grade> listed;
};

/// Lists the `top` costliest mistakes of the finished rounds. Throws Damage at the first round that is not sound.
/// With a `box`, only that one counts, and only the rounds in which it had a stake.
Review review_game(const Game& game, std::optional<BoxNumber> box, std::int64_t top,
                   const std::function<void(RoundNumber)>& progress);

/// Lists every decision. Throws Error for an open round, and Damage unless it and its shoe so far are sound.
Review review_round(const Game& game, std::optional<BoxNumber> box, RoundNumber number);

}  // namespace blackjack
