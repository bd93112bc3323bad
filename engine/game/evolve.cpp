#include <blackjack/game.hpp>
#include <algorithm>
#include <span>
#include <tuple>
#include <blackjack/event.hpp>
#include "engine/dealing/fair_shoes.hpp"
#include "engine/dealing/shuffle.hpp"
#include "blackjack/player_view.hpp"
#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

std::size_t cards_in_shoe(const Rules& rules) { return static_cast<std::size_t>(rules.decks) * deck_size; }

std::size_t index_in(const PlayerHands& hands, const Event& event) {
    for (std::size_t index = 1; index < hands.size(); ++index) {
        if (hands[index].number == event.hand) return index;
    }
    return 0;
}

void split_hand(PlayerHands& hands, std::size_t index) {
    const Hand pair = hands[index].cards;
    if (pair.size() != 2) return;
    hands[index].cards = {pair[0]};
    hands.insert(index + 1, {.cards = {pair[1]}, .number = static_cast<int>(hands.size()) + 1});
}

// A table holds its first box in members with the names of a `TableBox`'s, so these two take either.

template <typename Box>
void put_up(Box& box, Money stake) {
    box.stake = stake;
    box.hands.push_back({});
}

template <typename Box>
void apply_to_box(Box& box, const Event& event) {
    if (box.hands.empty()) return;
    const std::size_t index = index_in(box.hands, event);
    PlayerHand& hand = box.hands[index];
    if (takes_card(event.kind) && event.card) hand.cards.add(*event.card);
    switch (event.kind) {
    case Kind::hit:
    case Kind::stand: hand.stood = event.kind == Kind::stand; break;
    case Kind::double_down: hand.doubled = true; break;
    case Kind::split: split_hand(box.hands, index); break;
    case Kind::surrender: hand.surrendered = true; break;
    case Kind::insure: box.insurance = Insurance::taken; break;
    case Kind::decline: box.insurance = Insurance::declined; break;
    case Kind::settle:
        if (event.outcome && event.reason && event.net)
            (event.reason == Reason::insurance ? box.insurance_result : hand.result) =
                Settlement{*event.outcome, *event.reason, *event.net};
        break;
    default: break;
    }
}

void start_round(Table& table, const Event& event) {
    table = {.open = true};
    if (event.stakes.empty()) {
        put_up(table, event.stake.value_or(one_chip));
        return;
    }
    if (event.stakes.front() != Money{}) put_up(table, event.stakes.front());
    for (const Money stake : std::span(event.stakes).subspan(1)) {
        TableBox& box = table.further_boxes.emplace_back();
        if (stake != Money{}) put_up(box, stake);
    }
}

bool has_unsettled_hand(const BoxView& box) {
    return std::ranges::any_of(box.hands, [](const PlayerHand& hand) { return !hand.result; });
}

void apply_to_player(Table& table, const Event& event) {
    if (const BoxNumber number = box_of(table, event).number; number > 1) {
        apply_to_box(table.further_boxes[static_cast<std::size_t>(number - 2)], event);
    } else {
        apply_to_box(table, event);
    }
    if (event.kind == Kind::hit || event.kind == Kind::stand) table.player_moved_last = true;
    if (event.kind == Kind::settle) table.open = std::ranges::any_of(table.staked_boxes(), has_unsettled_hand);
}

void show_hole_card(Table& table, const Event& reveal) {
    if (!reveal.card || table.dealer.size() != 2) return;
    table.dealer = {table.dealer[0], *reveal.card};
    table.hole_unknown = false;
}

void apply_to_dealer(Table& table, const Event& event) {
    if (takes_card(event.kind) && event.card) table.dealer.add(*event.card);
    if (event.face_down && !event.card) {
        table.dealer.add(stand_in);
        table.hole_unknown = true;
    }
    if (event.kind == Kind::reveal && table.hole_unknown) show_hole_card(table, event);
    table.hole_hidden = event.face_down || (table.hole_hidden && event.kind != Kind::reveal);
    table.dealer_stood = event.kind == Kind::stand;
    table.player_moved_last = false;
}

std::vector<Card> cards_on(const Table& table) {
    std::vector<Card> cards(table.dealer.begin(), table.dealer.end());
    for (const BoxView box : table.staked_boxes()) {
        for (const PlayerHand& hand : box.hands) cards.insert(cards.end(), hand.cards.begin(), hand.cards.end());
    }
    return cards;
}

std::shared_ptr<const std::vector<Card>> shuffled(const Setup& setup, const Event& shuffle, const Table& table) {
    const ShoeNumber number = shuffle.shoe.value_or(0);
    return std::make_shared<const std::vector<Card>>(shuffle.refill ? refill_order(setup, number, cards_on(table))
                                                                    : shoe_order(setup, number));
}

void fill_fair_shoe(Shoe& shoe, const State& state, const Event& shuffle) {
    shoe.client_seed = shuffle.refill ? state.shoe.client_seed : shuffle.client_seed;
    if (const auto secret = state.cards ? state.cards->secret(shoe.number) : std::nullopt) {
        shoe.order = shuffled({shoe_seed(*secret, shoe.client_seed), state.rules()}, shuffle, state.table);
        return;
    }
    std::vector<Card> cards = state.cards ? state.cards->shown_after(shuffle) : std::vector<Card>();
    shoe.shown = cards.size();
    const std::size_t all = cards_in_shoe(state.rules());
    cards.resize(all - std::min(all, shuffle.refill ? cards_on(state.table).size() : 0));
    shoe.order = std::make_shared<const std::vector<Card>>(std::move(cards));
}

void replace_shoe(State& state, const Event& event) {
    Shoe shoe{.number = event.shoe.value_or(0), .refilled = event.refill};
    if (state.is_fair()) {
        fill_fair_shoe(shoe, state, event);
    } else {
        shoe.order = shuffled(*state.setup, event, state.table);
    }
    state.shoe = std::move(shoe);
    if (event.refill) return;
    state.unseen = {.shoe = CardCounts::of_decks(state.rules().decks)};
    state.table = {};
}

void gather_discards(State& state) {
    state.unseen.discards = CardCounts::of_decks(state.rules().decks);
    for (int points = ace_points; points <= ten_points; ++points) {
        state.unseen.discards.add(points, -state.unseen.shoe[points]);
    }
}

/// A fair game's record names a hole card only once it is revealed, but whoever has the shoe knows it from the deal.
void apply_to_fair_table(State& state, const Event& event) {
    if (event.kind == Kind::disclose) state.shoe.disclosed = true;
    if (event.kind == Kind::reveal) show_hole_card(state.table, event);
    if (!event.face_down || event.card || !state.cards) {
        apply(state.table, event);
        return;
    }
    Event with_card = event;
    with_card.card = state.shoe.is_known() ? state.shoe.next_card() : state.cards->revealed_after(event);
    apply(state.table, with_card);
}

}  // namespace

std::size_t hand_index(const Table& table, const Event& event) { return index_in(box_of(table, event).hands, event); }

void apply(Table& table, const Event& event) {
    if (event.kind == Kind::round_start) {
        start_round(table, event);
    } else if (event.seat == Seat::player) {
        apply_to_player(table, event);
    } else if (event.seat == Seat::dealer) {
        apply_to_dealer(table, event);
    }
}

void apply(State& state, const Event& event) {
    state.seq = event.seq;
    state.round = event.round;
    if (!state.setup) state.setup = event.setup;
    if (!state.setup) return;

    if (is_shuffle(event.kind)) replace_shoe(state, event);
    if (event.kind == Kind::round_start) gather_discards(state);
    if (state.is_fair()) {
        apply_to_fair_table(state, event);
    } else {
        apply(state.table, event);
    }
    if (takes_card(event.kind)) ++state.shoe.dealt;
    if (event.card && !event.face_down)
        state.unseen = state.unseen.after(event.card->points(), state.table.hole_hidden);
}

State state_before_shoe(std::shared_ptr<const Setup> setup, const Event& shuffle) {
    const std::size_t all_dealt = setup ? cards_in_shoe(setup->rules) : 0;
    const bool is_fair = setup && setup->house;
    return {.setup = std::move(setup),
            .seq = shuffle.seq - 1,
            .round = shuffle.round - 1,
            .shoe = {.number = shuffle.shoe.value_or(1) - 1, .dealt = all_dealt, .disclosed = is_fair}};
}

std::vector<Event> with_hole_card(std::span<const Event> round) {
    std::vector<Event> events(round.begin(), round.end());
    const auto deal = std::ranges::find(events, true, &Event::face_down);
    const auto reveal = std::ranges::find(deal, events.end(), Kind::reveal, &Event::kind);
    if (reveal != events.end() && !deal->card) deal->card = reveal->card;
    return events;
}

State evolve(State state, const Event& event) {
    apply(state, event);
    return state;
}

bool State::operator==(const State& other) const {
    const bool same_setup = setup && other.setup ? *setup == *other.setup : setup == other.setup;
    return same_setup && std::tie(seq, round, shoe, unseen, table) ==
                             std::tie(other.seq, other.round, other.shoe, other.unseen, other.table);
}

PlayerView player_view(const State& state) {
    if (!state.setup) return {};
    const Table& table = state.table;
    const Turn turn = whose_turn(state.rules(), table).value_or(Turn{(*table.staked_boxes().begin()).number, 0});
    const BoxView own = table.box(turn.box);
    PlayerView view{.rules = state.rules(),
                    .stake = own.stake,
                    .hands = own.hands,
                    .active = turn.hand,
                    .dealer = table.dealer_showing(),
                    .legal = legal_actions(state.rules(), table),
                    .unseen = state.unseen,
                    .box = own.number,
                    .new_shoe_is_due = !table.open && needs_new_shoe(state),
                    .shoe_is_refilled = state.shoe.refilled};
    for (BoxNumber number = 1; number <= table.box_count() && table.box_count() > 1; ++number) {
        const BoxView box = table.box(number);
        view.boxes.push_back({box.stake, box.hands, box.insurance, box.insurance_result});
    }
    return view;
}

Event as_player_sees(Event event) {
    if (event.face_down) event.card.reset();
    if (event.setup && !event.setup->house) event.setup.reset();
    return event;
}

}  // namespace blackjack
