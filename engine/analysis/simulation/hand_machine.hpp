// A plan's play as a machine, for one hand or for a whole round.
//
// They hold no rule. Each is made by dealing every possible card to the engine and noting where each leads.
#pragma once

#include "engine/analysis/charts/plan.hpp"
#include "engine/analysis/simulation/dealer_machine.hpp"

namespace blackjack {

/// Every payout on one chip is a whole number of these.
inline constexpr Money net_step{10};

constexpr std::int8_t in_steps(Money net) { return static_cast<std::int8_t>(net.hundredths / net_step.hundredths); }

constexpr Money net_on(Money bet, int steps) { return net_step * steps * (bet.hundredths / one_chip.hundredths); }

/// A power of two in size, so that one is found by a shift.
struct alignas(32) HandStop {
    enum class Kind : std::uint8_t { end, split, fork };
    Kind kind = Kind::end;

    Demand demand = Demand::nothing;
    bool is_bust = false;
    bool opponent_is_bust = false;  ///< At the end of a whole round.
    /// What one chip wins against each of the dealer's stops, in steps; at the end of a whole round, the first.
    std::array<std::int8_t, most_dealer_stops> nets{};

    Points pair{};  ///< That is split.

    /// At a fork, the count decides.
    int at = 0;
    MachineState from_there = 0;
    MachineState below = 0;

    auto operator<=>(const HandStop&) const = default;
};

class HandMachine {
public:
    HandMachine(const Rules& rules, const Plan& plan, const DealerMachine& dealer)
        : machine_(draft(rules, plan, dealer)) {}

    /// The next two cards are the hand's first. Without a hole card, any may be given.
    int start(Points up, Points hole) const { return starts_[index_of(up)][index_of(hole)]; }
    /// The next card is the second of one of this many hands, which all began with `pair`.
    int start_after_split(Points up, Points pair, std::size_t hands, bool is_first) const {
        return split_starts_[index_of(up)][index_of(pair)][hands][is_first ? 1 : 0];
    }

    const CardMachine<HandStop>* operator->() const { return &machine_; }

private:
    MachineDraft<HandStop> draft(const Rules& rules, const Plan& plan, const DealerMachine& dealer);

    ByCard<ByCard<MachineState>> starts_{};
    ByCard<ByCard<std::array<std::array<MachineState, 2>, most_hands + 1>>> split_starts_{};
    CardMachine<HandStop> machine_;
};

/// For one box, where nobody splits or counts. All its stops are ends.
class RoundMachine {
public:
    RoundMachine(const Rules& rules, const Plan& plan) : machine_(draft(rules, plan)) {}

    int start() const { return start_; }
    const CardMachine<HandStop>* operator->() const { return &machine_; }

private:
    MachineDraft<HandStop> draft(const Rules& rules, const Plan& plan);

    MachineState start_ = 0;
    CardMachine<HandStop> machine_;
};

}  // namespace blackjack
