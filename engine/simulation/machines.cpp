#include "engine/simulation/machines.hpp"

#include <unordered_map>

#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

constexpr int bust_total = best_total + 1;

class DealerExplorer {
public:
    DealerExplorer(const Rules& rules, DealerNeeded need, MachineDraft<DealerStop>& draft)
        : rules_(rules), need_(need), draft_(draft) {}

    MachineState state_of(const Hand& hand) {
        const Total total = hand.total();
        if (is_natural(rules_, hand, false)) return draft_.stop({.natural_with = hand[0].points()});
        if (hand.size() == 1 && need_ != DealerNeeded::nothing) return taking_card(hand);
        if (need_ != DealerNeeded::whole_hand) return draft_.stop({});
        if (!opponent_draws(rules_, total)) return draft_.stop({.total = std::min(total.value(), bust_total)});

        const std::pair key(total.hard(), total.soft());
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        const MachineState state = taking_card(hand);
        return known_[key] = state;
    }

private:
    MachineState taking_card(const Hand& hand) {
        return draft_.taking_card([&](int points) { return state_of(hand.plus(card_worth(points))); });
    }

    const Rules& rules_;
    DealerNeeded need_;
    MachineDraft<DealerStop>& draft_;
    std::map<std::pair<int, bool>, MachineState> known_;
};

}  // namespace

Hand DealerStop::example() const {
    if (is_natural()) return {card_worth(natural_with), card_worth(ace_points + ten_points - natural_with)};
    Hand hand{card_worth(ten_points), card_worth(2)};
    if (total > hand.total().value()) hand.add(card_worth(total - hand.total().value()));
    return hand;
}

MachineDraft<DealerStop> DealerMachine::draft(const Rules& rules) {
    MachineDraft<DealerStop> draft;
    for (const DealerNeeded need : {DealerNeeded::nothing, DealerNeeded::second_card, DealerNeeded::whole_hand}) {
        DealerExplorer explorer(rules, need, draft);
        for (std::size_t up = ace_points; up <= ten_points; ++up) {
            for (std::size_t hole = ace_points; hole <= ten_points; ++hole) {
                Hand dealt{card_worth(static_cast<int>(up))};
                if (rules.hole_card) dealt.add(card_worth(static_cast<int>(hole)));
                starts_[up][hole][static_cast<std::size_t>(need)] = explorer.state_of(dealt);
            }
        }
    }
    return draft;
}

namespace {

constexpr Card plain_hole_card = card_worth(2);  // it makes no natural

/// A table of one box, and the hand that is followed there.
struct Spot {
    Table table{};
    std::size_t index = 0;
    std::optional<Card> hole{};  ///< If it is not to be drawn like any other card.

    const PlayerHand& hand() const { return table.box(1).hands[index]; }
};

Spot new_round() {
    Spot spot;
    apply(spot.table, Event{.kind = Kind::round_start});
    spot.table.boxes[0].insurance = Insurance::declined;  // it changes no play
    return spot;
}

Spot against(Card up, Card hole) {
    Spot spot = new_round();
    spot.table.dealer = {up};
    spot.hole = hole;
    return spot;
}

/// The box's other hands are bust, so the engine passes over them and they ask nothing of the dealer.
Spot after_split(Card up, Card pair, std::size_t hands, bool is_first) {
    Spot spot = against(up, plain_hole_card);
    spot.index = is_first ? 0 : hands - 1;
    spot.table.boxes[0].hands = {};
    const Card ten = card_worth(ten_points);
    for (std::size_t index = 0; index < hands; ++index)
        spot.table.boxes[0].hands.push_back(
            {.cards = index == spot.index ? Hand{pair} : Hand{ten, ten, ten}, .number = static_cast<int>(index) + 1});
    return spot;
}

/// Equal for spots that the rules and any plan must treat alike.
std::uint64_t signature(const Rules& rules, const Spot& spot, const Event& pending) {
    std::uint64_t bits = 0;
    const auto note = [&](auto value, unsigned width) { bits = bits << width | static_cast<std::uint64_t>(value); };
    const Table& table = spot.table;
    const Hand& cards = spot.hand().cards;
    for (const Hand* hand : {&cards, &table.dealer}) {
        note(hand->total().hard(), 6);
        note(hand->total().soft(), 1);
        note(std::min<std::size_t>(hand->size(), 3), 2);
    }
    note(rules.charlie > 0 ? cards.size() : 0, 3);
    note(table.dealer_showing().size() == 1 ? table.dealer[0].points() : 0, 4);
    note(spot.hole ? spot.hole->points() : 0, 4);
    note(cards.size() < 2 ? table.box(1).hands.size() : 0, 3);
    note(pending.kind, 4);
    for (const bool flag : {table.box(1).is_split(), spot.index == 0, is_split_ace(cards, table.box(1).hands.size()),
                            spot.hand().stood, spot.hand().doubled, spot.hand().surrendered, table.hole_hidden,
                            table.dealer_stood, pending.seat == Seat::player}) {
        note(flag, 1);
    }
    return bits;
}

class HandExplorer {
public:
    /// Without a machine for the dealer, it goes on to the end of the round.
    HandExplorer(const Rules& rules, const Plan& plan, const DealerMachine* dealer) : plan_(plan), dealer_(dealer) {
        Rules one_box = rules;
        one_box.boxes = 1;
        position_.setup = std::make_shared<const Setup>(Setup{.seed = "", .rules = one_box});
    }

    /// Plays on until a card is needed, the hand splits or ends, or the count matters.
    MachineState state_of(const Spot& spot) {
        if (!spot.table.open) return draft.stop(end_of_round(spot.table));
        const auto event = forced_event(rules(), spot.table);
        if (!event) return state_at_choice(spot);
        const bool hand_is_over = event->kind == Kind::settle || (event->seat == Seat::dealer && !event->face_down);
        if (hand_is_over && dealer_ != nullptr) return draft.stop(end_of_hand(spot, *event));
        return state_after(spot, *event);
    }

    MachineDraft<HandStop> draft;

private:
    const Rules& rules() const { return position_.rules(); }

    MachineState state_at_choice(const Spot& spot) {
        position_.table = spot.table;
        const PlayerView view = player_view(position_);
        PlayerView unpaired = view;
        if (needs_ranks(rules(), view.hand()[0].points())) unpaired.legal.remove(Action::split);
        const auto state_at = [&](int count) {
            const Action action = plan_.choose(view, count);
            if (action != plan_.choose(unpaired, count))
                return draft.stop({.kind = HandStop::Kind::split, .pair = Points{ten_points}});
            return state_after(spot, chosen_event(rules(), spot.table, action));
        };
        MachineState state = state_at(std::numeric_limits<int>::min());
        for (const int count : plan_.turning_counts(view)) {
            if (const MachineState other = state_at(count); other != state)
                state = draft.stop({.kind = HandStop::Kind::fork, .at = count, .from_there = other, .below = state});
        }
        return state;
    }

    MachineState state_after(Spot spot, Event event) {
        if (event.kind == Kind::split)
            return draft.stop(
                {.kind = HandStop::Kind::split, .pair = static_cast<Points>(spot.hand().cards[0].points())});
        if (event.face_down) event.card = spot.hole;
        if (takes_card(event.kind) && !event.card) return state_awaiting_card(spot, event);
        apply(spot.table, event);
        return state_of(spot);
    }

    MachineState state_awaiting_card(const Spot& spot, Event pending) {
        const std::uint64_t key = signature(rules(), spot, pending);
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        const MachineState state = draft.taking_card([&](int points) {
            Spot dealt = spot;
            pending.card = card_worth(points);
            apply(dealt.table, pending);
            return state_of(dealt);
        });
        return known_[key] = state;
    }

    HandStop end_of_hand(const Spot& spot, const Event& next) const {
        HandStop stop{.is_bust = spot.hand().cards.total().bust()};
        if (next.seat == Seat::dealer) stop.need = DealerNeeded::second_card;
        if (has_live_hand(rules(), spot.table)) stop.need = DealerNeeded::whole_hand;
        std::ranges::transform((*dealer_)->stops(), stop.nets.begin(), [&](const DealerStop& dealer) {
            return in_steps(settlement(rules(), spot.table.box(1), spot.index, dealer.example()).net);
        });
        return stop;
    }

    static HandStop end_of_round(const Table& table) {
        return {.is_bust = table.box(1).hands[0].cards.total().bust(),
                .opponent_is_bust = table.dealer.total().bust(),
                .nets = {in_steps(table.net())}};
    }

    const Plan& plan_;
    const DealerMachine* dealer_;
    State position_;
    std::unordered_map<std::uint64_t, MachineState> known_;
};

}  // namespace

HandMachine::HandMachine(const Rules& rules, const Plan& plan, const DealerMachine& dealer)
    : machine_(draft(rules, plan, dealer)), stop_count_(static_cast<int>(machine_.stops().size())) {
    for (auto state = static_cast<MachineState>(-stop_count_); forks_.size() < machine_.state_count(); ++state) {
        forks_.push_back({0, {state, state}});
        if (takes_card(state) || machine_.stop(state).kind != HandStop::Kind::fork) continue;
        const HandStop& fork = machine_.stop(state);
        forks_.back() = {fork.at, {fork.below, fork.from_there}};
    }
}

MachineDraft<HandStop> HandMachine::draft(const Rules& rules, const Plan& plan, const DealerMachine& dealer) {
    HandExplorer explorer(rules, plan, &dealer);
    for (std::size_t up = ace_points; up <= ten_points; ++up) {
        const Card up_card = card_worth(static_cast<int>(up));
        for (std::size_t other = ace_points; other <= ten_points; ++other) {
            const Card card = card_worth(static_cast<int>(other));
            // A hole card matters to the play only if it ends the round.
            const bool ends_round = dealer_looks(rules, up_card) && is_natural(rules, {up_card, card}, false);
            starts_[up][other] = explorer.state_of(against(up_card, ends_round ? card : plain_hole_card));
            for (std::size_t hands = 2; hands <= static_cast<std::size_t>(rules.max_hands); ++hands)
                split_starts_[up][other][hands] = {explorer.state_of(after_split(up_card, card, hands, false)),
                                                   explorer.state_of(after_split(up_card, card, hands, true))};
        }
    }
    return std::move(explorer.draft);
}

MachineDraft<HandStop> RoundMachine::draft(const Rules& rules, const Plan& plan) {
    HandExplorer explorer(rules, plan, nullptr);
    start_ = explorer.state_of(new_round());
    return std::move(explorer.draft);
}

}  // namespace blackjack
