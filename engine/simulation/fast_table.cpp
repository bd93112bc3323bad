#include "engine/simulation/fast_table.hpp"

#include "engine/simulation/machines.hpp"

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

namespace {

class WholeRoundTable final : public FastTable {
public:
    WholeRoundTable(std::shared_ptr<const RoundMachine> machine, std::size_t cut, Money bet)
        : machine_(std::move(machine)), cut_(cut), bet_(bet), visits_((*machine_)->state_count()) {}

    void play(std::span<BatchShoe> shoes) override {
        for (; shoes.size() >= together; shoes = shoes.subspan(together)) play_together(shoes.first<together>());
        for (; !shoes.empty(); shoes = shoes.subspan(1)) play_together(shoes.first<1>());
    }

    Totals take_totals() override {
        Totals totals;
        const auto& stops = (*machine_)->stops();
        for (std::size_t index = 0; index < stops.size(); ++index) {
            const HandStop& end = stops[index];
            totals.add({bet_, net_on(bet_, end.nets[0]), end.is_bust, end.opponent_is_bust}, std::nullopt,
                       visits_[stops.size() - 1 - index]);
        }
        std::ranges::fill(visits_, 0);
        return totals;
    }

private:
    /// Within a shoe every card waits on the last. Shoes do not wait on each other, so they take cards in turn.
    static constexpr std::size_t together = 8;

    template <std::size_t Count>
    void play_together(std::span<BatchShoe, Count> shoes) {
        const RoundMachine& machine = *machine_;
        const int start = machine.start();
        std::uint32_t* const visits = visits_.data() + machine->stops().size();
        const std::size_t depth = std::ranges::min_element(shoes, {}, &BatchShoe::shuffled)->shuffled;
        if (depth < cut_) return;
        std::array<const Points*, Count> cards{};
        std::array<int, Count> states{};
        for (std::size_t shoe = 0; shoe < Count; ++shoe) {
            cards[shoe] = shoes[shoe].cards.data();
            states[shoe] = machine->next(start, cards[shoe][0]);
        }

        // Nothing here asks where rounds end, so there is no branch that the processor cannot foresee.
        for (std::size_t place = 1; place < cut_; ++place) {
#pragma GCC unroll 8
            for (std::size_t shoe = 0; shoe < Count; ++shoe) {
                ++visits[states[shoe]];
                states[shoe] = machine->next(takes_card(states[shoe]) ? states[shoe] : start, cards[shoe][place]);
            }
        }
        for (std::size_t place = cut_; place < depth; ++place) {
#pragma GCC unroll 8
            for (std::size_t shoe = 0; shoe < Count; ++shoe)
                states[shoe] = machine->next(states[shoe], cards[shoe][place]);
        }
#pragma GCC unroll 8
        for (std::size_t shoe = 0; shoe < Count; ++shoe) {
            ++visits[states[shoe]];
            shoes[shoe].dealt = takes_card(states[shoe]) ? start_of_last_round(cards[shoe]) : cut_;
        }
    }

    std::size_t start_of_last_round(const Points* cards) const {
        for (const Points* next = cards;;) {
            const auto start = static_cast<std::size_t>(next - cards);
            (*machine_)->run<1>(machine_->start(), next);
            if (next >= cards + cut_) return start;
        }
    }

    std::shared_ptr<const RoundMachine> machine_;
    std::size_t cut_;
    Money bet_;
    std::vector<std::uint32_t> visits_;  ///< To each state, from the lowest.
};

}  // namespace

FastTableMaker whole_round_tables(const Rules& rules, const Strategy& strategy) {
    return [machine = std::make_shared<const RoundMachine>(rules, *strategy.plan()), cut = cards_before_the_cut(rules),
            bet = strategy.bets().at(0)] { return std::make_unique<WholeRoundTable>(machine, cut, bet); };
}

}  // namespace blackjack
