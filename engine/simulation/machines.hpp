// A table of state × card. Each state either takes a card, or is a stop, which says what has come of the cards.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <stdexcept>
#include <vector>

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

}  // namespace blackjack
