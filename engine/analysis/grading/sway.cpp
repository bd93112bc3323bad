#include "engine/analysis/grading/sway.hpp"

#include <algorithm>
#include <cmath>

namespace blackjack {
namespace {

Unseen off_a_full_shoe(const PlayerView& view) {
    Unseen unseen{.shoe = CardCounts::of_decks(view.rules.decks)};
    for (const Hand& hand : {view.hand(), view.dealer}) {
        for (const Card card : hand) unseen.shoe.remove(card.points());
    }
    return unseen;
}

double share_of(int points, const CardCounts& cards) { return static_cast<double>(cards[points]) / cards.size(); }

/// With as many of this value, beside the others, as is usual. Any that go are discards, so that a refill has them.
Unseen with_usual_share(Unseen unseen, int points, double usual_share) {
    const int others = unseen.shoe.size() - unseen.shoe[points];
    const int wanted = std::max(1, static_cast<int>(std::lround(others * usual_share / (1 - usual_share))));
    const int added = wanted - unseen.shoe[points];
    unseen.shoe.add(points, added);
    if (added < 0) unseen.discards.add(points, -added);
    return unseen;
}

}  // namespace

std::optional<Sway> sway_towards(Action better, Action worse, const PlayerView& view, Solver& solver) {
    const auto gain_with = [&](const Unseen& unseen) {
        PlayerView trial = view;
        trial.unseen = unseen;
        const ActionValues values = solver.values(trial);
        return values[better] - values[worse];
    };
    const Unseen full = off_a_full_shoe(view);
    if (gain_with(full) > 0) return std::nullopt;

    // Each value is put right in turn, and the one whose putting right leaves the least gain is the cause.
    std::optional<Sway> sway;
    double least_gain = 0;
    for (int points = ace_points; points <= ten_points; ++points) {
        const Sway each{points, share_of(points, view.unseen.shoe), share_of(points, full.shoe)};
        const double gain = gain_with(with_usual_share(view.unseen, points, each.usual_share));
        if (sway && gain >= least_gain) continue;
        sway = each;
        least_gain = gain;
    }
    return sway;
}

}  // namespace blackjack
