#include "engine/analysis/simulation/shoe_player.hpp"

#include <algorithm>
#include <limits>

#include "engine/rules/decide.hpp"
#include "engine/rules/evolve.hpp"

namespace blackjack {
namespace {

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

}  // namespace

ShoePlayer::ShoePlayer(const Setup& setup, Strategy strategy, std::unique_ptr<FastTable> table)
    : strategy_(std::move(strategy)),
      state_{.setup = std::make_shared<const Setup>(setup)},
      batch_(setup, strategy_.plan() ? strategy_.plan()->counting : std::nullopt),
      table_(std::move(table)) {}

Totals ShoePlayer::play(ShoeRange shoes) {
    Totals totals;
    const ShoeNumber end = shoes.first + shoes.count;
    for (ShoeNumber shoe = shoes.first; shoe < end;) {
        if (!table_ || (shoe == 1 && !state_.setup->stacked.empty())) {
            play_by_engine(shoe++, 0, no_limit, totals);
            continue;
        }
        const std::size_t count = std::min(static_cast<std::size_t>(end - shoe), ShoeBatch::size);
        play_by_machine(shoe, count, totals);
        shoe += static_cast<ShoeNumber>(count);
    }
    if (table_) totals += table_->take_totals();
    return totals;
}

Totals ShoePlayer::play_first_rounds(ShoeRange shoes, std::int64_t rounds) {
    // The machines play only whole shoes, so the shoe with the last round is found by halving.
    Totals totals;
    while (shoes.count > 1) {
        const ShoeRange half{shoes.first, shoes.count / 2};
        if (const Totals of_half = play(half); totals.rounds + of_half.rounds < rounds) {
            totals += of_half;
            shoes = {shoes.first + half.count, shoes.count - half.count};
        } else {
            shoes = half;
        }
    }
    play_by_engine(shoes.first, 0, rounds, totals);
    return totals;
}

void ShoePlayer::play_by_machine(ShoeNumber first, std::size_t count, Totals& totals) {
    const auto shoes = batch_.shuffle(first).first(count);
    table_->play(shoes);
    const std::size_t cut = cards_before_the_cut(state_.rules());
    for (ShoeNumber number = first; const BatchShoe& shoe : shoes) {
        if (shoe.dealt < cut) play_by_engine(number, shoe.dealt, no_limit, totals);
        ++number;
    }
}

void ShoePlayer::play_by_engine(ShoeNumber number, std::size_t dealt, std::int64_t rounds, Totals& totals) {
    apply(state_, Event{.kind = Kind::reshuffle, .shoe = number});
    for (const Card card : std::span(*state_.shoe.order).first(dealt)) state_.unseen.shoe.remove(card.points());
    state_.shoe.dealt = dealt;
    while (totals.rounds < rounds && !needs_new_shoe(state_)) {
        const PlayerView before = player_view(state_);
        totals.add(play_round(before), strategy_.counts() ? std::optional(strategy_.count(before)) : std::nullopt);
    }
}

RoundResult ShoePlayer::play_round(const PlayerView& before) {
    events_.clear();
    advance_or_throw(state_, StartRound{.stakes = strategy_.stakes(before)}, events_);
    while (state_.table.open) advance_by_legal_action(state_, strategy_.choose(player_view(state_)), events_);
    return RoundResult::of(state_.table, strategy_.own_box());
}

}  // namespace blackjack
