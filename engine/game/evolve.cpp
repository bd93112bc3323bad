#include <blackjack/play_rules.hpp>
#include <blackjack/player_view.hpp>

#include "engine/dealing/dealing.hpp"

namespace blackjack {
namespace {

void gather_discards(State& state) {
    state.unseen.discards = CardCounts::of_decks(state.rules().decks);
    for (int points = ace_points; points <= ten_points; ++points) {
        state.unseen.discards.add(points, -state.unseen.shoe[points]);
    }
}

void start_game(State& state, const std::shared_ptr<const Setup>& setup) {
    state.setup = setup;
    state.balance = setup->limits.bankroll;
}

void keep_balance(State& state, const Event& event) {
    if (event.kind == Kind::round_start) state.table.purse = Purse{*state.balance, state.setup->own_box};
    if (event.net && state.setup->is_players(event.box.value_or(1))) *state.balance += *event.net;
}

void note_ranks(State& state, const Event& event) {
    if (event.card && !event.face_down) state.unseen.note_rank(event.card->rank());
    if (!event.refill) return;
    state.unseen.tens_seen = {};
    for (const Card card : state.table.cards_showing()) state.unseen.note_rank(card.rank());
}

}  // namespace

void apply(State& state, const Event& event) {
    state.seq = event.seq;
    state.round = event.round;
    if (!state.setup && event.setup) start_game(state, event.setup);
    if (!state.setup) return;

    if (starts_shoe(event)) {
        state.unseen = {.shoe = CardCounts::of_decks(state.rules().decks)};
        state.table = {};
    }
    if (event.kind == Kind::round_start) gather_discards(state);
    apply(state.table, event);
    if (state.balance) keep_balance(state, event);
    dealing_of(state).follow(state, event);
    if (event.card && !event.face_down)
        state.unseen = state.unseen.after(event.card->points(), state.table.hole_hidden);
    if (state.rules().split_by == SplitBy::rank) note_ranks(state, event);
}

State evolve(State state, const Event& event) {
    apply(state, event);
    return state;
}

std::vector<Money> stakes_on(const Table& table) {
    std::vector<Money> stakes;
    for (BoxNumber number = 1; number <= table.box_count && !table.boxes.empty(); ++number)
        stakes.push_back(table.box(number).stake);
    return stakes;
}

std::vector<Event> with_hole_card(std::span<const Event> round) {
    std::vector<Event> events(round.begin(), round.end());
    const auto deal = std::ranges::find(events, true, &Event::face_down);
    const auto reveal = std::ranges::find(deal, events.end(), Kind::reveal, &Event::kind);
    if (reveal != events.end() && !deal->card) deal->card = reveal->card;
    return events;
}

PlayerView player_view(const State& state) {
    if (!state.setup) return {};
    const Table& table = state.table;
    const Turn turn = whose_turn(state.rules(), table).value_or(Turn{table.boxes.empty() ? 1 : table.boxes[0].number});
    return {.rules = state.rules(),
            .stake = table.box(turn.box).stake,
            .hands = table.box(turn.box).hands,
            .active = turn.hand,
            .dealer = table.dealer_showing(),
            .legal = legal_actions(state.rules(), table),
            .unseen = state.unseen,
            .box = turn.box,
            .boxes = table.boxes,
            .new_shoe_is_due = !table.open && needs_new_shoe(state),
            .shoe_is_refilled = state.shoe.refilled,
            .balance = state.balance};
}

Event as_player_sees(Event event) {
    if (event.face_down) event.card.reset();
    if (event.setup && !event.setup->house) event.setup.reset();
    return event;
}

}  // namespace blackjack
