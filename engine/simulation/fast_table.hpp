// The simulator's fast path: machines that are made from the engine play the shoes in its place.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/analysis/charts/strategy.hpp"
#include "engine/simulation/shoe_batch.hpp"
#include <blackjack/simulation.hpp>

namespace blackjack {

/// Each thread needs its own.
class FastTable {
public:
    virtual ~FastTable() = default;

    /// Plays each shoe until it is finished, or up to a round that needs more cards than are shuffled.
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

}  // namespace blackjack
