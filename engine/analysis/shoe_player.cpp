#include "engine/analysis/shoe_player.hpp"

#include <algorithm>
#include <limits>

#include "engine/decide.hpp"
#include "engine/evolve.hpp"
#include "engine/play_rules.hpp"

namespace blackjack {

ShoePlayer::ShoePlayer(const Setup& setup, Strategy strategy, const RoundMachine* machine)
    : strategy_(std::move(strategy)),
      machine_(machine),
      state_{.setup = std::make_shared<const Setup>(setup)},
      shuffler_(setup.seed),
      ordered_(ordered_cards(setup.rules.decks)),
      cards_(std::make_shared<std::vector<Card>>(ordered_)) {}

Totals ShoePlayer::play(ShoeRange shoes) {
    if (machine_ == nullptr) return play_first_rounds(shoes, std::numeric_limits<std::int64_t>::max());
    Totals totals;
    visits_.assign(machine_->state_count(), 0);
    for (ShoeNumber shoe = shoes.first; shoe < shoes.first + shoes.count; ++shoe) play_by_machine(shoe, totals);
    for (const auto& [state, result] : machine_->results())
        totals.add(result, visits_[state / RoundMachine::row_width]);
    return totals;
}

Totals ShoePlayer::play_first_rounds(ShoeRange shoes, std::int64_t rounds) {
    Totals totals;
    for (ShoeNumber shoe = shoes.first; shoe < shoes.first + shoes.count && totals.rounds < rounds; ++shoe) {
        play_by_engine(shoe, rounds, totals);
    }
    return totals;
}

void ShoePlayer::play_by_machine(ShoeNumber number, Totals& totals) {
    if (number == 1) {
        *cards_ = shoe_order(*state_.setup, number);  // it may be stacked
    } else {
        std::ranges::copy(ordered_, cards_->begin());
        shuffler_.shuffle(*cards_, number, Shuffle::new_shoe);
    }
    const std::span<const Card> cards = *cards_;
    const std::span<std::uint32_t> visits = visits_;
    const RoundMachine& machine = *machine_;
    const std::size_t cut = cut_position(state_.rules());

    std::size_t round_start = 0;
    do {
        RoundMachine::State state = RoundMachine::start;
        for (std::size_t dealt = round_start; dealt < cards.size();) {
            state = machine.next(state, cards[dealt++]);
            if (state == RoundMachine::hand_over) break;
            ++visits[state / RoundMachine::row_width];
            round_start = machine.between_rounds(state) ? dealt : round_start;
            if (dealt >= cut && round_start == dealt) return;
        }
        // A split, or the shoe ran out: the engine plays this round from its first card.
        state_.shoe = {.number = number, .order = cards_, .dealt = round_start};
        if (!play_round(totals)) return;
        round_start = state_.shoe.dealt;
    } while (true);
}

void ShoePlayer::play_by_engine(ShoeNumber number, std::int64_t until_round, Totals& totals) {
    apply(state_, Event{.kind = Kind::reshuffle, .shoe = number});
    while (totals.rounds < until_round && play_round(totals)) {
    }
}

bool ShoePlayer::play_round(Totals& totals) {
    events_.clear();
    advance_or_throw(state_, StartRound{}, events_);
    while (state_.table.open) advance_or_throw(state_, strategy_.choose(player_view(state_)), events_);
    totals.add(RoundResult::of(state_.table));
    return !needs_new_shoe(state_);
}

}  // namespace blackjack
