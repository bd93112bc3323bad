#include "engine/rules/evolve.hpp"

#include <algorithm>
#include <tuple>

#include "engine/rules/event_traits.hpp"
#include "engine/shoe/shuffle.hpp"

namespace blackjack {
namespace {

void split_hand(Table& table, std::size_t index) {
    const Hand pair = table.hands[index].cards;
    if (pair.size() != 2) return;
    table.hands[index].cards = {pair[0]};
    table.hands.insert(index + 1, {.cards = {pair[1]}, .number = static_cast<int>(table.hands.size()) + 1});
}

void settle(Table& table, PlayerHand& hand, const Event& event) {
    if (!event.outcome || !event.reason || !event.net) return;
    (event.reason == Reason::insurance ? table.insurance_result : hand.result) =
        Settlement{*event.outcome, *event.reason, *event.net};
    table.open = std::ranges::any_of(table.hands, [](const PlayerHand& each) { return !each.result; });
}

void apply_to_player(Table& table, const Event& event) {
    if (table.hands.empty()) return;
    const std::size_t index = hand_index(table, event);
    PlayerHand& hand = table.hands[index];
    if (takes_card(event.kind) && event.card) hand.cards.add(*event.card);
    switch (event.kind) {
    case Kind::hit:
    case Kind::stand:
        hand.stood = event.kind == Kind::stand;
        table.player_moved_last = true;
        break;
    case Kind::double_down: hand.doubled = true; break;
    case Kind::split: split_hand(table, index); break;
    case Kind::surrender: hand.surrendered = true; break;
    case Kind::insure: table.insurance = Insurance::taken; break;
    case Kind::decline: table.insurance = Insurance::declined; break;
    case Kind::settle: settle(table, hand, event); break;
    default: break;
    }
}

void apply_to_dealer(Table& table, const Event& event) {
    if (takes_card(event.kind) && event.card) table.dealer.add(*event.card);
    table.hole_hidden = event.face_down || (table.hole_hidden && event.kind != Kind::reveal);
    table.dealer_stood = event.kind == Kind::stand;
    table.player_moved_last = false;
}

std::vector<Card> cards_on(const Table& table) {
    std::vector<Card> cards(table.dealer.begin(), table.dealer.end());
    for (const PlayerHand& hand : table.hands) cards.insert(cards.end(), hand.cards.begin(), hand.cards.end());
    return cards;
}

void replace_shoe(State& state, const Event& event) {
    const ShoeNumber number = event.shoe.value_or(0);
    auto order =
        event.refill ? refill_order(*state.setup, number, cards_on(state.table)) : shoe_order(*state.setup, number);
    state.shoe = {number, std::make_shared<const std::vector<Card>>(std::move(order)), 0, event.refill};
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

}  // namespace

std::size_t hand_index(const Table& table, const Event& event) {
    for (std::size_t index = 1; index < table.hands.size(); ++index) {
        if (table.hands[index].number == event.hand) return index;
    }
    return 0;
}

void apply(Table& table, const Event& event) {
    if (event.kind == Kind::round_start) {
        table = {.open = true, .stake = event.stake.value_or(one_chip)};
        table.hands.push_back({});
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
    if (takes_card(event.kind)) ++state.shoe.dealt;
    apply(state.table, event);
    if (event.card && !event.face_down)
        state.unseen = state.unseen.after(event.card->points(), state.table.hole_hidden);
}

State state_before_shoe(std::shared_ptr<const Setup> setup, const Event& shuffle) {
    const std::size_t all_dealt = setup ? static_cast<std::size_t>(setup->rules.decks) * deck_size : 0;
    return {.setup = std::move(setup),
            .seq = shuffle.seq - 1,
            .round = shuffle.round - 1,
            .shoe = {.number = shuffle.shoe.value_or(1) - 1, .dealt = all_dealt}};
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

}  // namespace blackjack
