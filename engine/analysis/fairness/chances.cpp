#include "engine/analysis/fairness/chances.hpp"

#include "engine/odds/solvers.hpp"
#include <blackjack/play_rules.hpp>

namespace blackjack {

ByPoints chances_in(const CardCounts& cards) {
    ByPoints chances;
    for (const int points : all_points) chances[points] = static_cast<double>(cards[points]) / cards.size();
    return chances;
}

ByPoints chances_of_next_card(const State& state) {
    CardCounts left = state.unseen.shoe;
    if (state.table.hole_hidden) left.remove(state.table.dealer[1].points());
    return chances_in(left.size() > 0 ? left : state.unseen.discards);
}

bool makes_natural(const State& state, int points) {
    return is_natural(state.rules(), {state.table.dealer[0], card_worth(points)}, false);
}

double chance_of_natural(const State& state) {
    int naturals = 0;
    for (const int points : all_points) naturals += makes_natural(state, points) ? state.unseen.shoe[points] : 0;
    return static_cast<double>(naturals) / state.unseen.shoe.size();
}

ByPoints players_chances_of_hole_card(const State& state) {
    CardCounts possible = state.unseen.shoe;
    for (const int points : all_points) {
        if (makes_natural(state, points)) possible.add(points, -possible[points]);
    }
    return chances_in(possible);
}

ByPoints players_chances_of_next_card(const State& state) {
    const CardCounts& unseen = state.unseen.shoe;
    if (!state.table.hole_hidden || unseen.size() == 1) return chances_of_next_card(state);
    const ByPoints in_the_hole = players_chances_of_hole_card(state);
    ByPoints chances;
    for (const int points : all_points) chances[points] = (unseen[points] - in_the_hole[points]) / (unseen.size() - 1);
    return chances;
}

}  // namespace blackjack
