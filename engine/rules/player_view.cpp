#include "blackjack/player_view.hpp"

#include "engine/rules/play_rules.hpp"

namespace blackjack {

PlayerView player_view(const State& state) {
    if (!state.setup) return {};
    const Table& table = state.table;
    return {.rules = state.rules(),
            .stake = table.stake,
            .hands = table.hands,
            .active = active_hand(state.rules(), table).value_or(0),
            .dealer = table.dealer_showing(),
            .legal = legal_actions(state.rules(), table),
            .unseen = state.unseen};
}

Event as_player_sees(Event event) {
    if (event.face_down) event.card.reset();
    event.setup.reset();
    return event;
}

}  // namespace blackjack
