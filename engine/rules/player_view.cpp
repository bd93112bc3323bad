#include "blackjack/player_view.hpp"

#include "engine/rules/decide.hpp"
#include <blackjack/play_rules.hpp>

namespace blackjack {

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
