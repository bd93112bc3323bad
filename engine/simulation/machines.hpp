// A table of state × card. Each state either takes a card, or is a stop, which says what has come of the cards.
#pragma once

#include <limits>

#include "engine/simulation/shoe_batch.hpp"

namespace blackjack {

template <typename Item>
using ByCard = std::array<Item, ten_points + 1>;

constexpr std::size_t index_of(Points card) { return static_cast<std::size_t>(card); }

/// Stops are negative.
using MachineState = std::int16_t;

constexpr bool takes_card(int state) { return state >= 0; }

/// Gathers the states of a machine. Those with the same future are one, which keeps it in the processor's cache.
template <typename Stop>
class MachineDraft {
public:
    using Row = std::array<MachineState, ten_points>;

    MachineState stop(const Stop& stop) { return static_cast<MachineState>(~number_of(stop, stops)); }

    /// `after(points)` is the state that each card leads to.
    template <typename After>
    MachineState taking_card(After after) {
        Row row{};
        for (std::size_t index = 0; index < row.size(); ++index)
            row[index] = after(ace_points + static_cast<int>(index));
        return number_of(row, rows);
    }

    std::map<Stop, MachineState> stops;
    std::map<Row, MachineState> rows;

private:
    template <typename Item>
    static MachineState number_of(const Item& item, std::map<Item, MachineState>& known) {
        if (known.size() == std::numeric_limits<MachineState>::max()) throw std::length_error("too many states");
        return known.try_emplace(item, static_cast<MachineState>(known.size())).first->second;
    }
};

template <typename Stop>
class CardMachine {
public:
    explicit CardMachine(const MachineDraft<Stop>& draft) : stops_(draft.stops.size()) {
        for (const auto& [stop, index] : draft.stops) stops_[static_cast<std::size_t>(index)] = stop;
        const std::size_t states = draft.stops.size() + draft.rows.size();
        cells_.resize(states * ten_points);
        for (std::size_t card = 0; card < ten_points; ++card) {
            MachineState* const column = cells_.data() + card * states + stops_.size();
            for (const auto& [stop, index] : draft.stops) column[~index] = static_cast<MachineState>(~index);
            for (const auto& [row, state] : draft.rows) column[state] = row[card];
            columns_[ace_points + card] = column;
        }
    }
    CardMachine(const CardMachine&) = delete;
    CardMachine& operator=(const CardMachine&) = delete;

    /// A stop stays as it is.
    int next(int state, Points card) const { return columns_[index_of(card)][state]; }

    /// Takes cards until it comes to a stop. It looks at `Ahead` of them whether they are needed or not, which costs
    /// less than a branch that the processor cannot foresee.
    template <int Ahead>
    [[gnu::always_inline]] int run(int state, const Points*& cards) const {
        const Points* coming = cards;
        do {
            std::ptrdiff_t taken = Ahead;
#pragma GCC unroll 8
            for (int card = 0; card < Ahead; ++card) {
                taken -= takes_card(state) ? 0 : 1;
                state = next(state, coming[card]);
            }
            coming += taken;
        } while (takes_card(state));
        cards = coming;
        return state;
    }

    static std::size_t index_of_stop(int state) { return static_cast<unsigned>(~state); }
    const Stop& stop(int state) const { return stops_[index_of_stop(state)]; }
    std::size_t state_count() const { return cells_.size() / ten_points; }
    const std::vector<Stop>& stops() const { return stops_; }

private:
    std::vector<Stop> stops_;
    std::vector<MachineState> cells_;
    ByCard<const MachineState*> columns_{};  ///< Each points at state 0 of one card's cells.
};

// The dealer's drawing as a machine. It holds no rule: it is made by dealing every card and asking the rules.

/// What the hands on the table need of the dealer. Each holds the bits of the one before, so `|` gives the greater.
enum class DealerNeeded : std::uint8_t { nothing = 0, second_card = 1, whole_hand = 3 };

constexpr DealerNeeded operator|(DealerNeeded one, DealerNeeded other) {
    return static_cast<DealerNeeded>(static_cast<unsigned>(one) | static_cast<unsigned>(other));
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
    using ByNeed = std::array<MachineState, static_cast<std::size_t>(DealerNeeded::whole_hand) + 1>;

    explicit DealerMachine(const Rules& rules) : machine_(draft(rules)) {}

    /// For each need. Without a hole card any may be given, and the next card is the dealer's second.
    const ByNeed& starts(Points up, Points hole) const { return starts_[index_of(up)][index_of(hole)]; }
    const CardMachine<DealerStop>* operator->() const { return &machine_; }

private:
    MachineDraft<DealerStop> draft(const Rules& rules);

    ByCard<ByCard<ByNeed>> starts_{};
    CardMachine<DealerStop> machine_;
};

// A plan's play as a machine, for one hand or for a whole round.
//
// They hold no rule. Each is made by dealing every possible card to the engine and noting where each leads.

/// Every payout on one chip must be a whole number of these.
inline constexpr Money net_step{5};

constexpr std::int8_t in_steps(Money net) { return static_cast<std::int8_t>(net.hundredths / net_step.hundredths); }

constexpr Money net_on(Money bet, int steps) { return net_step * steps * (bet.hundredths / one_chip.hundredths); }

/// A machine knows only values. Where it matters whether two cards worth ten are a pair, it stops as for a split, and
/// the round is left to the engine.
constexpr bool needs_ranks(const Rules& rules, int pair) {
    return pair == ten_points && rules.split_by == SplitBy::rank;
}

/// A power of two in size, so that one is found by a shift.
struct alignas(32) HandStop {
    enum class Kind : std::uint8_t { end, split, fork };
    Kind kind = Kind::end;

    DealerNeeded need = DealerNeeded::nothing;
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
    HandMachine(const Rules& rules, const Plan& plan, const DealerMachine& dealer);

    /// The next two cards are the hand's first. Without a hole card, any may be given.
    int start(Points up, Points hole) const { return starts_[index_of(up)][index_of(hole)]; }
    /// The next card is the second of one of this many hands, which all began with `pair`.
    int start_after_split(Points up, Points pair, std::size_t hands, bool is_first) const {
        return split_starts_[index_of(up)][index_of(pair)][hands][is_first ? 1 : 0];
    }

    /// Any other state stays as it is. It costs less to ask this of every hand than to guess wrong which are at a fork.
    int past_fork(int state, int count) const {
        const Fork& fork = *(forks_.begin() + stop_count_ + state);
        return fork.sides[count >= fork.at ? 1 : 0];
    }

    const CardMachine<HandStop>* operator->() const { return &machine_; }

private:
    struct Fork {
        int at = 0;
        std::array<MachineState, 2> sides{};
    };

    MachineDraft<HandStop> draft(const Rules& rules, const Plan& plan, const DealerMachine& dealer);

    ByCard<ByCard<MachineState>> starts_{};
    ByCard<ByCard<std::array<std::array<MachineState, 2>, most_hands + 1>>> split_starts_{};
    CardMachine<HandStop> machine_;
    int stop_count_;
    std::vector<Fork> forks_;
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
