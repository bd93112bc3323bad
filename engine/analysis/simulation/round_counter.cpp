#include "engine/analysis/simulation/round_counter.hpp"

#include <utility>

#include "engine/analysis/simulation/hand_machine.hpp"

namespace blackjack {
namespace {

/// Every hand doubled, and insurance.
constexpr int largest_net_of_a_box = (2 * most_hands + 1) * in_steps(one_chip);

}  // namespace

RoundCounter::RoundCounter(const Rules& rules, const Strategy& strategy)
    : strategy_(strategy),
      boxes_(strategy.own_box() ? 1 : rules.boxes),
      largest_net_(largest_net_of_a_box * boxes_),
      widest_count_(strategy.counts() ? 40 : 0),
      cells_for_a_count_(static_cast<std::size_t>(2 * largest_net_ + 1) * cells_for_a_net),
      rounds_(static_cast<std::size_t>(2 * widest_count_ + 1) * cells_for_a_count_) {}

Totals RoundCounter::take_totals() {
    for (std::size_t cell = 0; cell < rounds_.size(); ++cell) {
        if (rounds_[cell] == 0) continue;
        const int count = static_cast<int>(cell / cells_for_a_count_) - widest_count_;
        add_to_totals(cell % cells_for_a_count_, count, std::exchange(rounds_[cell], 0));
    }
    return std::exchange(totals_, {});
}

void RoundCounter::add_to_totals(std::size_t cell, int count, std::int64_t times) {
    const RoundEnd end{.net = static_cast<int>(cell / cells_for_a_net) - largest_net_,
                       .player_bust = (cell & 2U) != 0,
                       .dealer_bust = (cell & 1U) != 0};
    const Money bet = strategy_.bets().at(count);
    totals_.add({bet * boxes_, net_on(bet, end.net), end.player_bust, end.dealer_bust},
                strategy_.counts() ? std::optional(count) : std::nullopt, times);
}

}  // namespace blackjack
