#include "engine/planning/count_odds.hpp"

#include <cmath>

#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/odds/hand_tree.hpp"
#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

constexpr int most_steps = CountSpread::most_steps;
constexpr std::size_t step_count = 2 * most_steps + 1;
constexpr double rarest_followed = 1e-5;
constexpr double usual_square = 1.3;  // of one chip's net, where hands may double and split

struct Point {
    double richness;
    double value;
};

/// Through points in rising order.
double on_the_line(const std::array<Point, step_count>& points, double richness) {
    const auto* const above =
        std::ranges::upper_bound(points.begin() + 1, points.end() - 1, richness, {}, &Point::richness);
    const Point& below = *(above - 1);
    return std::lerp(below.value, above->value, (richness - below.richness) / (above->richness - below.richness));
}

int steps_at(std::size_t place) { return static_cast<int>(place) - most_steps; }

/// Through a point that is exact, and leaning as the others do.
Curve curve_through(Point exact, const std::array<Point, step_count>& leaning) {
    Curve curve;
    for (std::size_t place = 0; place < step_count; ++place)
        curve.at_steps[place] =
            exact.value + on_the_line(leaning, steps_at(place)) - on_the_line(leaning, exact.richness);
    return curve;
}

struct MetHand {
    PlayerView view;
    double chance;
};

double chance_of_being_played(const PlayerView& view) {
    const Card up = view.dealer[0];
    if (!dealer_looks(view.rules, up)) return 1;
    return 1 - average_over_draws(view.unseen, false, [&](int hole, const Unseen& /*rest*/) {
               return is_natural(view.rules, {up, card_worth(hole)}, false) ? 1.0 : 0.0;
           });
}

std::vector<MetHand> hands_met(const Rules& rules, const Chart& chart) {
    std::vector<MetHand> hands;
    std::vector<MetHand> offers;
    for_each_deal(rules, shoe_without(rules, {}), [&](const PlayerView& view, double chance) {
        if (!is_natural(rules, view.hand(), false)) hands.push_back({view, chance * chance_of_being_played(view)});
        if (!rules.insurance || view.dealer[0].points() != ace_points) return;
        offers.push_back({view, chance});
        offers.back().view.legal = {Action::insure, Action::decline};
    });

    // Shorter hands come first, so each has all its chance before it is hit.
    std::map<std::pair<UnseenKey, int>, std::size_t> place_of;
    for (std::size_t place = 0; place < hands.size(); ++place) {
        const MetHand hand = hands[place];
        if (hand.chance < rarest_followed || chart.choose(hand.view) != Action::hit) continue;
        for_each_draw(hand.view.unseen, rules.hole_card, [&](int points, double chance, const Unseen& rest) {
            const Hand longer = hand.view.hand().plus(card_worth(points));
            if (ends_hand(rules, longer.total(), longer.size())) return;
            const auto [known, is_new] =
                place_of.try_emplace({key_of(rest), hand.view.dealer[0].points()}, hands.size());
            if (is_new) hands.push_back({view_of_hands(rules, longer, hand.view.dealer, rest), 0});
            hands[known->second].chance += hand.chance * chance;
        });
    }
    std::erase_if(hands, [](const MetHand& hand) { return hand.chance < rarest_followed; });
    hands.insert(hands.end(), offers.begin(), offers.end());
    return hands;
}

PlayerView off_shoe(PlayerView view, const CardCounts& shoe) {
    view.unseen.shoe = shoe;
    for (const Hand* hand : {&view.hand(), static_cast<const Hand*>(&view.dealer)}) {
        for (const Card card : *hand) view.unseen.shoe.remove(card.points());
    }
    return view;
}

void add_hand(Spot& spot, const MetHand& hand, const CountSpread& spread, Solver& solver) {
    std::array<ActionValues, step_count> values;
    std::array<Point, step_count> leaning{};
    for (std::size_t place = 0; place < step_count; ++place) {
        const PlayerView view = off_shoe(hand.view, spread.leaning_shoe(steps_at(place)));
        values[place] = solver.values(view);
        leaning[place].richness = spread.richness_of(view.unseen.shoe);
    }
    const ActionValues exact = solver.values(hand.view);
    for (const Action action : to_list(hand.view.legal)) {
        for (std::size_t place = 0; place < step_count; ++place) leaning[place].value = values[place][action];
        const Curve curve = curve_through({spread.richness_of(hand.view.unseen.shoe), exact[action]}, leaning);
        Curve& sums = spot.weighted_values[static_cast<std::size_t>(action)];
        for (std::size_t place = 0; place < step_count; ++place)
            sums.at_steps[place] += hand.chance * curve.at_steps[place];
    }
    spot.chance += hand.chance;
    spot.chance_by_shown[spread.shown_in(hand.view)] += hand.chance;
}

std::vector<Spot> spots_of(const Rules& rules, const CountSpread& spread, const Chart& chart, const Watch& watch) {
    const std::vector<MetHand> hands = hands_met(rules, chart);
    const auto solver = make_solver(rules);
    std::vector<Spot> spots;
    std::map<std::pair<ChartCell, std::vector<Action>>, std::size_t> place_of;
    for (std::size_t done = 0; const MetHand& hand : hands) {
        watch.report("working out the indices", done++, hands.size());
        const auto [known, is_new] = place_of.try_emplace({cell_of(hand.view), to_list(hand.view.legal)}, spots.size());
        if (is_new) spots.push_back({hand.view});
        add_hand(spots[known->second], hand, spread, *solver);
    }
    return spots;
}

Curve curve_of_a_round(const Rules& rules, const CountSpread& spread, const Chart& chart) {
    const auto solver = make_solver(rules, chart.as_play());
    std::array<Point, step_count> leaning{};
    for (std::size_t place = 0; place < step_count; ++place) {
        const CardCounts shoe = spread.leaning_shoe(steps_at(place));
        leaning[place] = {spread.richness_of(shoe), round_value(rules, {.shoe = shoe}, *solver)};
    }
    return curve_through({0, round_value(rules, shoe_without(rules, {}), *solver)}, leaning);
}

}  // namespace

double Curve::at(double richness) const {
    std::array<Point, step_count> points{};
    for (std::size_t place = 0; place < step_count; ++place)
        points[place] = {static_cast<double>(steps_at(place)), at_steps[place]};
    return on_the_line(points, std::clamp<double>(richness, -most_steps - 1, most_steps + 1));
}

CountOdds::CountOdds(const Rules& rules, const Counting& counting, const Chart& chart, const Watch& watch)
    : rules_(rules),
      spread_(rules, counting),
      spots_(spots_of(rules, spread_, chart, watch)),
      round_(curve_of_a_round(rules, spread_, chart)) {}

CountValues CountOdds::count_values(const Plan& plan) const {
    // By a chart, rounds at any depth average to one off the top. A lean either way costs a little, so at a given count
    // a round must be worth more the deeper it is: counters call that the floating advantage.
    const ByCount counts = spread_.by_count();
    double cost_of_leaning = 0;
    double mean_depth = 0;
    for (const auto& [count, times] : counts) {
        cost_of_leaning += times.weight * (round_.at(0) - round_.at(times.richness()));
        mean_depth += times.weighted_depth;
    }
    const double for_depth = mean_depth > 0 ? cost_of_leaning / mean_depth : 0;

    CountValues values;
    for (const auto& [count, times] : counts) {
        double edge = round_.at(times.richness()) + for_depth * times.weighted_depth / times.weight;
        for (const Spot& spot : spots_) {
            const Action chosen = plan.choose(spot.view, count);
            const Action by_chart = plan.chart.choose(spot.view);
            if (chosen != by_chart)
                edge += spot.chance * (spot.value(chosen, times.richness()) - spot.value(by_chart, times.richness()));
        }
        values[count] = {times.weight, edge, usual_square};
    }
    return values;
}

}  // namespace blackjack
