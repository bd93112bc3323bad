// A round's luck, card by card: what each card made the round worth, against the average of those that could have come.
//
// So a choice, a stake or a rich shoe is never luck, and the luck of fair cards averages exactly zero. That stays true
// where a worth is only an estimate, as a split's is, because the same estimate serves for every card.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/statistics/wager.hpp"
#include "engine/analysis/odds/dealer_finish.hpp"
#include "engine/analysis/odds/solver.hpp"

namespace blackjack {

class LuckMeter {
public:
    /// It is quick if the solver has just graded the same round.
    LuckMeter(const Rules& rules, Solver& solver) : rules_(rules), solver_(solver) {}

    /// Of a finished round that keeps the rules, per unit of all its first stakes.
    std::vector<Trial> trials(State state, std::span<const Event> events);

private:
    Trial face_up_card(const State& state, const Event& event);
    Trial dealers_peek(const State& state);
    Trial dealers_finish(const State& state, Money net);

    double worth_of_deal(const Table& table);
    double worth_of_opening(const Hand& hand, const Hand& dealer);
    double worth_of_table(Table table, const Unseen& unseen);
    double worth_of_hand(const Table& table, const BoxView& box, std::size_t index, const Unseen& unseen);

    Rules rules_;
    Solver& solver_;
    std::unordered_map<int, double> openings_;
    std::array<std::optional<DealerFinish>, ten_points> finishes_;
};

}  // namespace blackjack
