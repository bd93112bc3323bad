// Plays whole shoes for the simulator. A shoe depends only on its number, so any thread can take any shoe.
#pragma once

#include <memory>
#include <vector>

#include "engine/analysis/simulation/simulation.hpp"
#include "engine/shoe/shuffle.hpp"

namespace blackjack {

struct ShoeRange {
    ShoeNumber first = 1;
    ShoeNumber count = 0;
};

class ShoePlayer {
public:
    /// Without a machine every round goes through the engine.
    ShoePlayer(const Setup& setup, Strategy strategy, const RoundMachine* machine);

    Totals play(ShoeRange shoes);
    /// Stops after `rounds`, which may be in the middle of a shoe.
    Totals play_first_rounds(ShoeRange shoes, std::int64_t rounds);

private:
    void play_by_machine(ShoeNumber number, Totals& totals);
    /// Plays from card `first` to the end of the shoe, or gives the first card of a round that it cannot play.
    template <typename CardAt>
    std::optional<std::size_t> run_machine(std::size_t first, CardAt card_at);
    void play_by_engine(ShoeNumber number, std::int64_t until_round, Totals& totals);
    /// Plays the next round of `state_`, and says whether its shoe lasts for another.
    bool play_round(Totals& totals);

    Strategy strategy_;
    const RoundMachine* machine_;
    State state_;
    std::vector<Event> events_;
    Keystream keystream_;
    std::vector<Card> ordered_;
    std::shared_ptr<std::vector<Card>> cards_;
    std::vector<RoundMachine::State> trail_;  ///< The state after each card.
    std::vector<std::uint64_t> visits_;
};

}  // namespace blackjack
