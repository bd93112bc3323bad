#include <blackjack/game.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/dealing/shuffle.hpp"

namespace blackjack {
namespace {

/// The hole card is drawn from among the others, and the old one takes its place there.
void draw_another_hole_card(State& state, std::span<Card> others, Keystream& keystream) {
    const Card up = state.table.dealer[0];
    const bool has_looked =
        dealer_looks(state.rules(), up) && !whose_turn(state.rules(), state.table).value().is_about_insurance;
    std::vector<Card> unseen(others.begin(), others.end());
    unseen.push_back(state.table.dealer[1]);
    do {
        shuffle_cards(unseen, keystream);
        state.table.dealer = {up, unseen.back()};
    } while (has_looked && is_natural(state.rules(), state.table.dealer, false));
    std::copy_n(unseen.begin(), others.size(), others.begin());
}

}  // namespace

State with_unseen_cards_shuffled(State state, const std::string& seed) {
    if (!state.setup || state.is_fair()) throw Error("only a seeded game has cards to shuffle again");
    Setup setup = *state.setup;
    setup.seed = seed;
    setup.stacked.clear();
    validate(Setup{seed});
    state.setup = std::make_shared<const Setup>(std::move(setup));
    if (!state.shoe.order) return state;

    Keystream keystream(seed);
    keystream.restart(state.shoe.number, Shuffle::new_shoe);
    std::vector<Card> order = *state.shoe.order;
    const std::span to_come = std::span(order).subspan(state.shoe.dealt);
    // After a refill, the hole card is known: it was the last of the old shoe that had not been seen.
    if (state.table.hole_hidden && !state.shoe.refilled) {
        draw_another_hole_card(state, to_come, keystream);
    } else {
        shuffle_cards(to_come, keystream);
    }
    state.shoe.order = std::make_shared<const std::vector<Card>>(std::move(order));
    return state;
}

}  // namespace blackjack
