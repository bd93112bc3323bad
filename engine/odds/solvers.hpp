// What the solvers share: the average over the next card.
#pragma once

#include <blackjack/odds.hpp>

namespace blackjack {

/// Any card of this value: suits never matter to the odds.
constexpr Card card_worth(int points) { return {static_cast<Rank>(points), Suit::spades}; }

/// The chance that an unseen card of this one's value would pair with it, once `gone` more that do have left the shoe.
double share_that_pairs(const Rules& rules, const Unseen& unseen, Card card, int gone = 0);

/// Calls `visit(points, chance, what is then unseen)` for each value that the next face-up card can have.
template <typename Visit>
void for_each_draw(const Unseen& unseen, bool hole_hidden, Visit visit) {
    const CardCounts& source = unseen.source(hole_hidden);
    for (int points = ace_points; points <= ten_points; ++points) {
        if (source[points] == 0) continue;
        visit(points, static_cast<double>(source[points]) / source.size(), unseen.after(points, hole_hidden));
    }
}

/// The average of `value(points, what is then unseen)` over the next face-up card.
template <typename Value>
double average_over_draws(const Unseen& unseen, bool hole_hidden, Value value) {
    double sum = 0;
    for_each_draw(unseen, hole_hidden,
                  [&](int points, double chance, const Unseen& rest) { sum += chance * value(points, rest); });
    return sum;
}

/// Later choices are those of `play`; without one, the best.
std::unique_ptr<Solver> make_dealer_solver(const Rules& rules, FixedPlay play);
std::unique_ptr<Solver> make_rival_solver(const Rules& rules, FixedPlay play);

}  // namespace blackjack
