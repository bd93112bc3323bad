// Plays whole shoes for the simulator. A shoe depends only on its number, so any thread can take any shoe.
#pragma once

#include <memory>
#include <vector>

#include "engine/simulation/fast_table.hpp"

namespace blackjack {

struct ShoeRange {
    ShoeNumber first = 1;
    ShoeNumber count = 0;
};

class ShoePlayer {
public:
    /// Without a fast table, every round goes through the engine.
    ShoePlayer(const Setup& setup, Strategy strategy, std::unique_ptr<FastTable> table);

    Totals play(ShoeRange shoes);
    /// Stops after `rounds`, which may be in the middle of a shoe.
    Totals play_first_rounds(ShoeRange shoes, std::int64_t rounds);

private:
    void play_by_machine(ShoeNumber first, std::size_t count, Totals& totals);
    /// From the card at `dealt`, which begins a round, to the end of the shoe or until there are this many rounds.
    void play_by_engine(ShoeNumber number, std::size_t dealt, std::int64_t rounds, Totals& totals);
    RoundResult play_round(const PlayerView& before);

    Strategy strategy_;
    State state_;
    std::vector<Event> events_;
    ShoeBatch batch_;
    std::unique_ptr<FastTable> table_;
};

}  // namespace blackjack
