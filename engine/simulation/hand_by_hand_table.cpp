// What a hand may do, when the dealer draws and what is paid all come from the machines. Only the order of play is
// written here, and a property test holds that to the engine's.
#include <blackjack/play_rules.hpp>

#include "engine/simulation/fast_table.hpp"
#include "engine/simulation/machines.hpp"

namespace blackjack {
namespace {

struct Place {
    const HandMachine* hands;
    bool is_reported;
};

/// All that stays the same from round to round.
struct Seating {
    Seating(const Rules& table_rules, const Strategy& strategy)
        : rules(table_rules), plan(*strategy.plan()), bets(strategy.bets()), dealer(rules), own(rules, plan, dealer) {
        if (strategy.neighbours()) neighbours.emplace(rules, *strategy.neighbours(), dealer);
        for (BoxNumber box = 1; box <= rules.boxes; ++box) {
            const bool is_own = strategy.own_box().value_or(box) == box;
            all_places.push_back({is_own ? &own : &*neighbours, is_own});
            if (!is_own) neighbours_places.push_back(all_places.back());
        }
        const auto own_boxes = static_cast<int>(all_places.size() - neighbours_places.size());
        std::ranges::transform(dealer->stops(), insurance_nets.begin(), [&](const DealerStop& stop) {
            return own_boxes * in_steps(insurance_net(one_chip, stop.is_natural()));
        });
    }

    Rules rules;
    const Plan& plan;
    const BetRamp& bets;
    DealerMachine dealer;
    HandMachine own;
    std::optional<HandMachine> neighbours;
    std::vector<Place> all_places;
    std::vector<Place> neighbours_places;
    std::array<int, most_dealer_stops> insurance_nets{};
    bool ever_sits_out = bets.ever_sits_out();
};

/// What is known when a round's code is compiled, so that a plain game pays for nothing that it lacks.
struct Shape {
    bool has_one_box;
    bool counts;
};

/// The hands whose nets are reported.
using EndedHands = std::array<const HandStop*, std::size_t{most_boxes} * most_hands>;

template <Shape Form>
class Round {
public:
    Round(const Seating& seating, const BatchShoe& shoe, EndedHands& hands)
        : seating_(seating), shoe_(shoe), next_(shoe.cards.data() + shoe.dealt), hands_(hands) {}

    std::size_t dealt() const { return static_cast<std::size_t>(next_ - shoe_.cards.data()); }

    int count() const {
        if constexpr (!Form.counts) return 0;
        const Counting& counting = *seating_.plan.counting;
        const int in_shoe = seating_.rules.decks * deck_size - static_cast<int>(dealt());
        if (hole_ == nullptr) return counting.count(shoe_.running[dealt()], in_shoe);
        return counting.count(shoe_.running[dealt()] - counting.tag(number(*hole_)), in_shoe + 1);
    }

    [[gnu::always_inline]] RoundEnd play(int count_for_bet) {
        if constexpr (Form.has_one_box) {
            const std::array<Place, 1> place{{{&seating_.own, true}}};
            return play_at(std::span(place), true);
        } else {
            const bool sits_out = seating_.ever_sits_out && seating_.bets.at(count_for_bet) == Money{};
            return play_at(std::span(sits_out ? seating_.neighbours_places : seating_.all_places), !sits_out);
        }
    }

private:
    template <std::size_t Extent>
    [[gnu::always_inline]] RoundEnd play_at(std::span<const Place, Extent> places, bool has_stake) {
        const Points* const first_cards = next_;
        const Points up = first_cards[places.size()];
        const Points* const second_cards = first_cards + places.size() + 1;
        next_ = second_cards + places.size();
        const Points hole = *next_;
        if (seating_.rules.hole_card) hole_ = next_++;
        const auto& dealer_starts = seating_.dealer.starts(up, hole);
        const bool is_insured = Form.counts && has_stake && insures(up);
        if (is_insured) need_ = DealerNeeded::second_card;

        for (std::size_t box = 0; box < places.size(); ++box) {
            const HandMachine& machine = *places[box].hands;
            const int state =
                machine->next(machine->next(machine.start(up, hole), first_cards[box]), second_cards[box]);
            const HandStop& stop = play_to_end_or_split(machine, state);
            if (stop.kind == HandStop::Kind::split) [[unlikely]] {
                play_split(places[box], up, stop.pair);
            } else {
                keep(places[box], stop);
            }
        }

        return settle(seating_.dealer->run<3>(dealer_starts[static_cast<std::size_t>(need_)], next_), is_insured);
    }

    bool insures(Points up) const {
        return number(up) == ace_points && seating_.rules.insurance && seating_.plan.insures(count());
    }

    [[gnu::always_inline]] const HandStop& play_to_end_or_split(const HandMachine& machine, int state) {
        const HandStop* stop = &machine->stop(machine->run<3>(state, next_));
        while (Form.counts && stop->kind == HandStop::Kind::fork)
            stop = &machine->stop(machine->run<2>(count() >= stop->at ? stop->from_there : stop->below, next_));
        return *stop;
    }

    /// All of a box's hands begin with a card of the same value, so it is enough to know how many are left to play.
    [[gnu::always_inline]] void play_split(const Place& place, Points up, Points pair) {
        if (needs_ranks(seating_.rules, number(pair))) {
            next_ = shoe_.cards.data() + shoe_.shuffled;  // as if it had run out of cards
            return;
        }
        std::size_t hands = 2;
        for (std::size_t played = 0; played < hands;) {
            const int start = place.hands->start_after_split(up, pair, hands, played == 0);
            const HandStop& stop = play_to_end_or_split(*place.hands, start);
            if (stop.kind == HandStop::Kind::split) {
                ++hands;
            } else {
                keep(place, stop);
                ++played;
            }
        }
    }

    [[gnu::always_inline]] void keep(const Place& place, const HandStop& hand) {
        need_ = need_ | hand.need;
        hands_[kept_] = &hand;
        kept_ += place.is_reported ? 1 : 0;
    }

    [[gnu::always_inline]] RoundEnd settle(int dealer_state, bool is_insured) const {
        const std::size_t against = CardMachine<DealerStop>::index_of_stop(dealer_state);
        RoundEnd end{.net = is_insured ? seating_.insurance_nets[against] : 0,
                     .dealer_bust = seating_.dealer->stop(dealer_state).is_bust()};
        for (const HandStop* hand : std::span(hands_).first(kept_)) {
            end.net += hand->nets[against];
            end.player_bust |= hand->is_bust;
        }
        return end;
    }

    const Seating& seating_;
    const BatchShoe& shoe_;
    const Points* next_;
    const Points* hole_ = nullptr;
    DealerNeeded need_ = DealerNeeded::nothing;
    EndedHands& hands_;
    std::size_t kept_ = 0;
};

template <Shape Form>
class HandByHandTable final : public FastTable {
public:
    HandByHandTable(std::shared_ptr<const Seating> seating, const Strategy& strategy)
        : seating_(std::move(seating)), counter_(seating_->rules, strategy) {}

    // A round of each shoe in turn: they do not wait on each other, so the processor works at several at once.
    void play(std::span<BatchShoe> shoes) override {
        const std::size_t cut = cards_before_the_cut(seating_->rules);
        for (bool any_played = true; std::exchange(any_played, false);) {
            for (BatchShoe& shoe : shoes) {
                if (shoe.dealt < cut && play_round(shoe)) any_played = true;
            }
        }
    }

    Totals take_totals() override { return counter_.take_totals(); }

private:
    /// Says whether there were cards enough. It leaves the very last to the engine, which may have to refill the shoe.
    [[gnu::always_inline]] bool play_round(BatchShoe& shoe) {
        Round<Form> round(*seating_, shoe, hands_);
        const int count = round.count();
        const RoundEnd end = round.play(count);
        if (round.dealt() >= shoe.shuffled) [[unlikely]]
            return false;
        if constexpr (Form.counts) {
            counter_.add(end, count);
        } else {
            counter_.add(end);
        }
        shoe.dealt = round.dealt();
        return true;
    }

    std::shared_ptr<const Seating> seating_;
    RoundCounter counter_;
    EndedHands hands_{};
};

template <Shape Form>
FastTableMaker tables_shaped(const Rules& rules, const Strategy& strategy) {
    return [seating = std::make_shared<const Seating>(rules, strategy), &strategy] {
        return std::make_unique<HandByHandTable<Form>>(seating, strategy);
    };
}

}  // namespace

FastTableMaker hand_by_hand_tables(const Rules& rules, const Strategy& strategy) {
    const auto maker =
        rules.boxes == 1 ? (strategy.counts() ? tables_shaped<Shape{true, true}> : tables_shaped<Shape{true, false}>)
                         : (strategy.counts() ? tables_shaped<Shape{false, true}> : tables_shaped<Shape{false, false}>);
    return maker(rules, strategy);
}

}  // namespace blackjack
