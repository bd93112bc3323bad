// The dealer's drawing as a machine. It holds no rule: it is made by dealing every card and asking the rules.
#pragma once

#include "engine/simulation/machines.hpp"

namespace blackjack {

/// What the hands on the table need of the dealer. Each holds the bits of the one before, so `|` gives the greater.
enum class Demand : std::uint8_t { nothing = 0, second_card = 1, whole_hand = 3 };

constexpr Demand operator|(Demand one, Demand other) {
    return static_cast<Demand>(static_cast<unsigned>(one) | static_cast<unsigned>(other));
}

/// Dealers' hands that settle every bet alike.
struct DealerStop {
    int natural_with = 0;  ///< The up card of a natural.
    int total = 0;         ///< Of a hand that was played out; 22 for any bust.

    bool is_natural() const { return natural_with != 0; }
    bool is_bust() const { return total > best_total; }
    Hand example() const;
    auto operator<=>(const DealerStop&) const = default;
};

/// Two naturals, the totals 12 to 22, and a hand that is not played out.
inline constexpr std::size_t most_dealer_stops = 14;

class DealerMachine {
public:
    using ByDemand = std::array<MachineState, static_cast<std::size_t>(Demand::whole_hand) + 1>;

    explicit DealerMachine(const Rules& rules) : machine_(draft(rules)) {}

    /// For each demand. Without a hole card any may be given, and the next card is the dealer's second.
    const ByDemand& starts(Points up, Points hole) const { return starts_[index_of(up)][index_of(hole)]; }
    const CardMachine<DealerStop>* operator->() const { return &machine_; }

private:
    MachineDraft<DealerStop> draft(const Rules& rules);

    ByCard<ByCard<ByDemand>> starts_{};
    CardMachine<DealerStop> machine_;
};

}  // namespace blackjack
