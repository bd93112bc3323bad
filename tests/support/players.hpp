// Honest players of every temper, and cheats, for the statistics to judge.
#pragma once

#include <random>

#include <blackjack/database.hpp>

#include "engine/statistics/evidence.hpp"

namespace blackjack::test {

/// Each is given the whole state, and an honest one looks only at what the player sees.
struct Player {
    std::function<Action(const State&)> choose;
    std::function<std::int64_t(const State&)> bet = [](const State&) { return 1; };
    std::function<bool(Money so_far)> leaves = [](Money) { return false; };
};

/// `basic`, `dealer`, `random`; `splitter`, who splits every pair once; `counter`, who plays perfectly and bets up to
/// 500 by the count; `doubler`, who doubles the stake after each loss and leaves when ahead.
Player honest_player(std::string_view name, const Rules& rules, std::mt19937_64& random);

/// Each plays `basic`, but for this share of the decisions.
Player hole_card_cheat(const Rules& rules, double share, std::mt19937_64& random);
Player next_card_cheat(const Rules& rules, double share, std::mt19937_64& random);

struct GamePlan {
    Setup setup;
    int rounds = 0;
    Player player;
    Timestamp start{};  ///< A round is recorded every twenty seconds from then.
};

/// Plays in memory, and gives the result. `each_round` gets the state before a round, and its events.
Money play_out(const GamePlan& plan, const std::function<void(const State&, std::span<const Event>)>& each_round = {});
void record(const Database& database, const GamePlan& plan);
Evidence evidence_of(const GamePlan& plan, Examiner& examiner);

/// Of several seeds that begin with this one, the one on which the plan goes worst.
GamePlan worst_of(int seeds, const GamePlan& plan);

}  // namespace blackjack::test
