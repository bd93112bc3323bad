// What a hand may do, when the dealer draws and what is paid all come from the machines. Only the order of play is
// written here, and a property test holds that to the engine's.
#include <limits>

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
        if (rules.hole_card) std::ranges::copy(counting.tags, tags_of_hole_cards.begin() + ace_points);
        insure_at.fill(std::numeric_limits<int>::max());
        if (rules.insurance && plan.insure_at) insure_at[ace_points] = *plan.insure_at;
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
    ByCard<int> insure_at{};  ///< By the up card.
    Counting counting = plan.counting.value_or(Counting{});
    ByCard<RunningCount> tags_of_hole_cards{};
    int hole_cards = rules.hole_card ? 1 : 0;
    int shoe_size = rules.decks * deck_size;
    std::size_t cut = cards_before_the_cut(rules);
    bool ever_sits_out = bets.ever_sits_out();
};

/// What is known when a round's code is compiled, so that a plain game pays for nothing that it lacks.
struct Shape {
    bool has_one_box;
    bool counts;
};

/// The rounds of one shoe, each in four steps.
template <Shape Form>
class ShoeInPlay {
public:
    void take(BatchShoe& shoe) {
        shoe_ = &shoe;
        cards_ = shoe.cards.data();
        running_ = shoe.running.data();
        next_ = cards_ + shoe.dealt;
    }

    [[gnu::always_inline]] void deal(const Seating& seating) {
        hole_tag_ = {};
        count_for_bet_ = count(seating, 0);
        const bool sits_out = !Form.has_one_box && seating.ever_sits_out && seating.bets.at(count_for_bet_) == Money{};
        if constexpr (!Form.has_one_box) places_ = sits_out ? seating.neighbours_places : seating.all_places;

        first_cards_ = next_;
        up_ = first_cards_[boxes()];
        next_ += 2 * boxes() + 1;
        hole_ = *next_;
        next_ += seating.hole_cards;
        if constexpr (Form.counts) hole_tag_ = seating.tags_of_hole_cards[index_of(hole_)];
        const int count_once_dealt = count(seating, seating.hole_cards);
        is_insured_ = Form.counts && !sits_out && count_once_dealt >= seating.insure_at[index_of(up_)];
        need_ = is_insured_ ? DealerNeeded::second_card : DealerNeeded::nothing;
        kept_ = 0;
        open_hand(seating, 0, count_once_dealt);
    }

    [[gnu::always_inline]] void play_box(const Seating& seating, std::size_t box) {
        if (box >= boxes()) return;
        if (box > 0) open_hand(seating, box, count(seating, seating.hole_cards));
        const Place place = place_of(seating, box);
        const HandStop& stop = play_to_end_or_split(seating, *place.hands, state_);
        if (stop.kind == HandStop::Kind::split) [[unlikely]] {
            play_split(seating, place, stop.pair);
        } else {
            keep(place, stop);
        }
    }

    [[gnu::always_inline]] void play_dealer(const Seating& seating) {
        state_ = seating.dealer->run<3>(seating.dealer.starts(up_, hole_)[static_cast<std::size_t>(need_)], next_);
    }

    /// Says whether another round can start. The very last card is left to the engine, which may have to refill the
    /// shoe.
    [[gnu::always_inline]] bool settle(const Seating& seating, RoundCounter& counter) {
        if (dealt() >= shoe_->shuffled) [[unlikely]]
            return false;
        const std::size_t against = CardMachine<DealerStop>::index_of_stop(state_);
        RoundEnd end{.net = is_insured_ ? seating.insurance_nets[against] : 0,
                     .dealer_bust = seating.dealer->stop(state_).is_bust()};
        for (const HandStop* hand : std::span(hands_).first(kept_)) {
            end.net += hand->nets[against];
            end.player_bust |= hand->is_bust;
        }
        if constexpr (Form.counts) {
            counter.add(end, count_for_bet_);
        } else {
            counter.add(end);
        }
        shoe_->dealt = dealt();
        return dealt() < seating.cut;
    }

private:
    std::size_t dealt() const { return static_cast<std::size_t>(next_ - cards_); }
    std::size_t boxes() const { return Form.has_one_box ? 1 : places_.size(); }
    Place place_of(const Seating& seating, std::size_t box) const {
        return Form.has_one_box ? Place{&seating.own, true} : places_[box];
    }

    [[gnu::always_inline]] int count(const Seating& seating, int face_down) const {
        if constexpr (!Form.counts) return 0;
        return seating.counting.count(running_[dealt()] - hole_tag_,
                                      seating.shoe_size - static_cast<int>(dealt()) + face_down);
    }

    [[gnu::always_inline]] void open_hand(const Seating& seating, std::size_t box, int count_now) {
        const HandMachine& machine = *place_of(seating, box).hands;
        state_ =
            machine->next(machine->next(machine.start(up_, hole_), first_cards_[box]), first_cards_[boxes() + 1 + box]);
        if constexpr (Form.counts) state_ = machine.past_fork(state_, count_now);
    }

    [[gnu::always_inline]] const HandStop& play_to_end_or_split(const Seating& seating, const HandMachine& machine,
                                                                int state) {
        state = machine->run<3>(state, next_);
        while (Form.counts && machine->stop(state).kind == HandStop::Kind::fork)
            state = machine->run<2>(machine.past_fork(state, count(seating, seating.hole_cards)), next_);
        return machine->stop(state);
    }

    /// All of a box's hands begin with a card of the same value, so it is enough to know how many are left to play.
    void play_split(const Seating& seating, Place place, Points pair) {
        if (needs_ranks(seating.rules, number(pair))) {
            next_ = cards_ + shoe_->shuffled;  // as if it had run out of cards
            return;
        }
        std::size_t hands = 2;
        for (std::size_t played = 0; played < hands;) {
            const int start = place.hands->start_after_split(up_, pair, hands, played == 0);
            const HandStop& stop = play_to_end_or_split(seating, *place.hands, start);
            if (stop.kind == HandStop::Kind::split) {
                ++hands;
            } else {
                keep(place, stop);
                ++played;
            }
        }
    }

    [[gnu::always_inline]] void keep(Place place, const HandStop& hand) {
        need_ = need_ | hand.need;
        hands_[kept_] = &hand;
        kept_ += place.is_reported ? 1 : 0;
    }

    BatchShoe* shoe_ = nullptr;
    const Points* cards_ = nullptr;
    const RunningCount* running_ = nullptr;
    const Points* next_ = nullptr;
    const Points* first_cards_ = nullptr;
    std::span<const Place> places_;
    RunningCount hole_tag_;  ///< Which is in `running_`, though nobody has seen it.
    int count_for_bet_ = 0;
    int state_ = 0;  ///< Of the hand in play, and then of the dealer.
    Points up_{};
    Points hole_{};
    DealerNeeded need_ = DealerNeeded::nothing;
    bool is_insured_ = false;
    std::size_t kept_ = 0;
    std::array<const HandStop*, std::size_t{Form.has_one_box ? 1 : most_boxes} * most_hands>
        hands_{};  ///< Whose nets are reported.
};

template <Shape Form>
class HandByHandTable final : public FastTable {
public:
    HandByHandTable(std::shared_ptr<const Seating> seating, const Strategy& strategy)
        : seating_(std::move(seating)), counter_(seating_->rules, strategy) {}

    // Within a round every step waits on the last. Shoes do not wait on each other, so they take each step together.
    void play(std::span<BatchShoe> shoes) override {
        const Seating& seating = *seating_;
        std::span<ShoeInPlay<Form>> playing = std::span(in_play_).first(shoes.size());
        for (std::size_t place = 0; place < shoes.size(); ++place) playing[place].take(shoes[place]);
        const std::size_t boxes = Form.has_one_box ? 1 : seating.all_places.size();
        while (!playing.empty()) {
            for (auto& shoe : playing) shoe.deal(seating);
            for (std::size_t box = 0; box < boxes; ++box) {
                for (auto& shoe : playing) shoe.play_box(seating, box);
            }
            for (auto& shoe : playing) shoe.play_dealer(seating);
            for (std::size_t place = playing.size(); place-- > 0;) {
                if (playing[place].settle(seating, counter_)) continue;
                playing[place] = playing.back();
                playing = playing.first(playing.size() - 1);
            }
        }
    }

    Totals take_totals() override { return counter_.take_totals(); }

private:
    std::shared_ptr<const Seating> seating_;
    RoundCounter counter_;
    std::array<ShoeInPlay<Form>, ShoeBatch::size> in_play_{};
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
