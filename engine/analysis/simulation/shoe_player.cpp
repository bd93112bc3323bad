#include "engine/analysis/simulation/shoe_player.hpp"

#include <algorithm>
#include <limits>

#include "engine/rules/decide.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/rules/play_rules.hpp"

namespace blackjack {
namespace {

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

}  // namespace

ShoePlayer::ShoePlayer(const Setup& setup, Strategy strategy, const RoundMachine* machine)
    : strategy_(std::move(strategy)),
      machine_(machine),
      state_{.setup = std::make_shared<const Setup>(setup)},
      keystream_(setup.seed),
      ordered_(ordered_cards(setup.rules.decks)),
      cards_(std::make_shared<std::vector<Card>>(ordered_)),
      trail_(ordered_.size()) {}

Totals ShoePlayer::play(ShoeRange shoes) {
    if (machine_ == nullptr) return play_first_rounds(shoes, no_limit);
    Totals totals;
    visits_.assign(machine_->state_count(), 0);
    for (ShoeNumber shoe = shoes.first; shoe < shoes.first + shoes.count; ++shoe) {
        if (shoe == 1) {
            play_by_engine(shoe, no_limit, totals);  // it may be stacked
        } else {
            play_by_machine(shoe, totals);
        }
    }
    for (const auto& [state, result] : machine_->results())
        totals.add(result, static_cast<std::int64_t>(visits_[state / RoundMachine::row_width]));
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
    std::ranges::copy(ordered_, cards_->begin());
    keystream_.restart(number, Shuffle::new_shoe);
    Shuffler shuffler(*cards_, keystream_);
    auto handed_over = run_machine(0, [&](std::size_t) { return shuffler.place(); });
    if (handed_over) shuffler.place_all();

    // The engine plays what the machine cannot: a split, or a round in which the shoe runs out.
    const std::span<const Card> cards = *cards_;
    while (handed_over) {
        state_.shoe = {.number = number, .order = cards_, .dealt = *handed_over};
        if (!play_round(totals)) return;
        handed_over = run_machine(state_.shoe.dealt, [&](std::size_t place) { return cards[place]; });
    }
}

template <typename CardAt>
std::optional<std::size_t> ShoePlayer::run_machine(std::size_t first, CardAt card_at) {
    const std::span<RoundMachine::State> trail = trail_;
    const std::span<std::uint64_t> visits = visits_;
    const RoundMachine& machine = *machine_;

    RoundMachine::State state = RoundMachine::start;
    std::size_t dealt = first;
    const auto deal = [&] {
        state = trail[dealt] = machine.next(state, card_at(dealt));
        ++dealt;
        ++visits[state / RoundMachine::row_width];
    };
    // Up to the cut nothing asks where rounds end, so this loop has no branch that the processor cannot foresee.
    const std::size_t cut = std::max(cut_position(state_.rules()), first + 1);
    while (dealt < cut && state != RoundMachine::hand_over) deal();
    while (dealt < trail.size() && !RoundMachine::between_rounds(state)) deal();
    if (RoundMachine::between_rounds(state) && state != RoundMachine::hand_over) return std::nullopt;

    std::size_t round_start = dealt - 1;
    while (round_start > first && !RoundMachine::between_rounds(trail[round_start - 1])) --round_start;
    return round_start;
}

void ShoePlayer::play_by_engine(ShoeNumber number, std::int64_t until_round, Totals& totals) {
    apply(state_, Event{.kind = Kind::reshuffle, .shoe = number});
    while (totals.rounds < until_round && play_round(totals)) {
    }
}

bool ShoePlayer::play_round(Totals& totals) {
    events_.clear();
    advance_or_throw(state_, StartRound{}, events_);
    while (state_.table.open) advance_by_legal_action(state_, strategy_.choose(player_view(state_)), events_);
    totals.add(RoundResult::of(state_.table, strategy_.own_box()));
    return !needs_new_shoe(state_);
}

}  // namespace blackjack
