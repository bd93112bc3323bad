// The simulator's fast path: machines that are made from the engine play the shoes in its place.
#pragma once

#include <cmath>
#include <cstdlib>

#include <blackjack/simulation.hpp>

#include "engine/simulation/shoe_batch.hpp"

namespace blackjack {

/// Each thread needs its own.
class FastTable {
public:
    virtual ~FastTable() = default;

    /// Plays each shoe until it is finished, or up to a round that needs their ranks, or more cards than are shuffled.
    virtual void play(std::span<BatchShoe> shoes) = 0;
    /// Of the rounds since the last call, which must be fewer than four thousand million.
    virtual Totals take_totals() = 0;
};

/// The tables that it makes share their machines. The strategy must outlive them.
using FastTableMaker = std::function<std::unique_ptr<FastTable>()>;

/// One machine plays the whole round. That needs one box, no splits and no count.
FastTableMaker whole_round_tables(const Rules& rules, const Strategy& strategy);
/// One machine plays each hand and another the dealer. That needs a dealer.
FastTableMaker hand_by_hand_tables(const Rules& rules, const Strategy& strategy);

// Counts rounds by how they ended, which is one increment for each, and leaves the money until the end.

/// A round of the boxes that are reported, which all have the same bet.
struct RoundEnd {
    int net = 0;  ///< In `net_step`s for each chip of that bet.
    bool player_bust = false;
    bool dealer_bust = false;
};

class RoundCounter {
public:
    RoundCounter(const Rules& rules, const Strategy& strategy);

    /// Where cards are not counted.
    void add(RoundEnd end) { ++rounds_[cell_of(end)]; }

    void add(RoundEnd end, int count) {
        if (std::abs(count) <= widest_count_) [[likely]] {
            ++rounds_[static_cast<std::size_t>(count + widest_count_) * cells_for_a_count_ + cell_of(end)];
        } else {
            add_to_totals(cell_of(end), count, 1);
        }
    }

    /// And starts afresh. Call it before four thousand million rounds have been added.
    Totals take_totals();

private:
    static constexpr std::size_t cells_for_a_net = 4;

    std::size_t cell_of(RoundEnd end) const {
        return static_cast<std::size_t>(end.net + largest_net_) * cells_for_a_net + (end.player_bust ? 2U : 0U) +
               (end.dealer_bust ? 1U : 0U);
    }
    void add_to_totals(std::size_t cell, int count, std::int64_t times);

    const Strategy& strategy_;
    int boxes_;
    int largest_net_;
    int widest_count_;  ///< Counts past it are rare, and are added up one round at a time.
    std::size_t cells_for_a_count_;
    std::vector<std::uint32_t> rounds_;
    Totals totals_;
};

}  // namespace blackjack
