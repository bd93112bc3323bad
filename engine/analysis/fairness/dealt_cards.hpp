// Do the cards dealt to each side fit what was left in the shoe?
#pragma once

#include <array>

#include "blackjack/game.hpp"
#include "engine/analysis/fairness/suspicion.hpp"
#include "engine/analysis/fairness/wager.hpp"

namespace blackjack {

class CardsTest {
public:
    /// The event takes a card, and the state is the one before it.
    void add(const State& state, const Event& event);
    CardsTest& operator+=(const CardsTest& other);

    double log_wealth() const { return joint_wealth(wagers_).log_wealth; }
    Suspicion suspicion() const;

    /// Each value alone, the low cards together, and the high ones together.
    static constexpr std::size_t group_count = ten_points + 2;

private:
    static constexpr std::size_t seat_count = 2;

    std::array<Wager, seat_count * group_count> wagers_;  ///< The player's groups, then the dealer's.
    std::array<Count, seat_count * group_count> counts_;
};

}  // namespace blackjack
