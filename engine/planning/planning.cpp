#include <cmath>
#include <limits>

#include <blackjack/notation.hpp>
#include <fmt/format.h>

#include "engine/dealing/crypto.hpp"
#include "engine/planning/count_odds.hpp"

namespace blackjack {
namespace {

constexpr double usual_effort = 200e6;
constexpr double calculation_is_worth = 500'000;  // rounds at one count: its edge is good to about 0.15%
constexpr double covariance_of_boxes = 0.5;       // of two chips' nets against one dealer
constexpr std::size_t fewest_blocks = 20;

BetTerms checked_terms(const PlanRequest& request) {
    const BetTerms& terms = request.bets;
    validate(request.rules);
    if (request.rules.opponent == Opponent::rival)
        throw Error("a plan can be worked out only for play against a dealer: against a rival, write a plan's file");
    if (terms.least < one_chip ||
        !std::ranges::all_of(std::array{terms.least, terms.most, terms.bankroll.value_or(one_chip)}, is_whole_chips))
        throw Error("bets and a bankroll are whole chips, from 1 up");
    if (terms.least > terms.most)
        throw Error(fmt::format("the smallest bet, {}, is above the largest, {}", money_text(terms.least),
                                money_text(terms.most)));
    if (terms.bankroll && *terms.bankroll < terms.least)
        throw Error(fmt::format("a bankroll of {} cannot pay for the smallest bet, {}", money_text(*terms.bankroll),
                                money_text(terms.least)));
    if (terms.risk && !terms.bankroll) throw Error("a risk of ruin needs a bankroll to lose");
    if (terms.risk && !(*terms.risk > 0 && *terms.risk < 1))
        throw Error("a risk of ruin must be above 0 and below 100%");
    if (!request.rules.betting) return {one_chip, one_chip, terms.bankroll, terms.risk};
    return {terms.least, std::min(terms.most, terms.bankroll.value_or(terms.most)), terms.bankroll, terms.risk};
}

/// Of a bet of one chip on each of so many boxes.
CountValues at_boxes(CountValues values, int boxes) {
    for (auto& [count, value] : values) {
        value.edge *= boxes;
        value.square = boxes * (value.square + (boxes - 1) * covariance_of_boxes);
    }
    return values;
}

/// What was measured with bets of one chip, leaning on what was calculated at the counts that were seldom met.
CountValues measured(CountValues values, const Totals& totals) {
    std::map<int, Sums> sums;
    for (const auto& [count, each] : totals.by_count) {
        const auto above = values.upper_bound(count);
        sums[(above == values.begin() ? above : std::prev(above))->first] += each;
    }
    const auto trust_in = [](const Sums& met) {
        return static_cast<double>(met.rounds) / (static_cast<double>(met.rounds) + calculation_is_worth);
    };
    for (auto& [count, value] : values) {
        const Sums& here = sums[count];
        const double usual_square = std::lerp(value.square, totals.mean_square(), trust_in(totals));
        value = {std::lerp(value.share, static_cast<double>(here.rounds) / static_cast<double>(totals.rounds),
                           trust_in(totals)),
                 std::lerp(value.edge, here.per_round(), trust_in(here)),
                 std::lerp(usual_square, here.mean_square(), trust_in(here))};
    }
    return values;
}

void require_nameable(int count) {
    if (std::abs(count) > largest_count)
        throw Error(fmt::format("these tags call for a count of {}, and a plan can name none past {}: use smaller ones",
                                count, largest_count));
}

void take_bets(BestPlan& best, ChosenBets chosen) {
    for (const auto& [count, bet] : chosen.ramp.steps()) require_nameable(count);
    best.bets = std::move(chosen.ramp);
    best.outlook = chosen.outlook;
    best.best_win = chosen.best_win;
}

/// With what its counts are worth, at all the boxes that it plays.
std::pair<BestPlan, CountValues> calculate(const PlanRequest& request, const Watch& watch) {
    const BetTerms terms = checked_terms(request);
    const int boxes = request.own_box ? 1 : request.rules.boxes;
    const Plan plain{best_chart(request.rules, watch.quiet()), request.counting};
    const CountOdds odds(request.rules, request.counting, plain.chart, watch);
    const auto bets_for = [&](const Plan& plan) { return best_bets(at_boxes(odds.count_values(plan), boxes), terms); };

    // What an index earns hangs on the bets, and they on the indices; but so little that twice round is enough.
    Plan with_all = plain;
    add_indices(with_all, ranked_indices(odds, plain, bets_for(plain).ramp), std::numeric_limits<std::size_t>::max());
    std::vector<RankedIndex> ranked = ranked_indices(odds, plain, bets_for(with_all).ramp);
    for (RankedIndex& index : ranked) index.earns *= boxes;

    BestPlan best{.plan = plain, .indices_found = ranked.size()};
    best.indices = add_indices(best.plan, std::move(ranked), request.most_indices);
    for (const RankedIndex& index : best.indices) require_nameable(index.play.at);
    CountValues values = at_boxes(odds.count_values(best.plan), boxes);
    take_bets(best, best_bets(values, terms));
    return {std::move(best), std::move(values)};
}

/// To two figures.
std::int64_t usual_rounds(const Rules& rules, const Strategy& strategy) {
    const double rounds = usual_effort / pace_of(rules, strategy).effort_of_a_round;
    const double unit = std::pow(10, std::floor(std::log10(rounds)) - 1);
    return std::llround(std::round(rounds / unit) * unit);
}

/// A shoe's large bets come together, so the squares of single rounds are not independent. Those of blocks are.
Estimate deviation_of(const Totals& totals, std::span<const double> squares_of_blocks) {
    const double deviation = totals.deviation();
    if (squares_of_blocks.size() < fewest_blocks) return {deviation, 0, std::numeric_limits<double>::infinity()};
    const auto blocks = static_cast<double>(squares_of_blocks.size());
    double scatter = 0;
    for (const double square : squares_of_blocks) scatter += std::pow(square - totals.mean_square(), 2);
    const double margin = errors_in_95_percent * std::sqrt(scatter / (blocks - 1) / blocks) / (2 * deviation);
    return {deviation, deviation - margin, deviation + margin};
}

/// The progress of a piece of the work, which runs between these shares of the whole.
Watch stage(const Watch& watch, std::string_view doing, double from, double to) {
    Watch part = watch;
    part.progress = [=](std::string_view /*doing*/, double share) {
        watch.report(doing, std::lerp(from, to, share), 1.0);
    };
    return part;
}

}  // namespace

Strategy BestPlan::strategy(std::optional<BoxNumber> own_box) const {
    Strategy made(StartedBy::chart, plan, bets);
    if (own_box) made.keep_to_box(*own_box, plan.chart);
    return made;
}

BestPlan best_plan(const PlanRequest& request, const Watch& watch) { return calculate(request, watch).first; }

TriedPlan tried_plan(const PlanRequest& request, const PlanTrial& trial, const Watch& watch) {
    constexpr double calculated = 0.1;
    constexpr double tuned = 0.4;
    auto [best, values] = calculate(request, stage(watch, "working out the indices", 0, calculated));
    Strategy flat = best.strategy(request.own_box);
    flat.bet_flat(one_chip);
    const std::int64_t rounds = trial.rounds ? *trial.rounds : usual_rounds(request.rules, flat);

    // The trial's own seed may be as long as a seed can be.
    const Setup tuning{.seed = hex_text(sha256("tuning " + trial.seed)), .rules = request.rules};
    const Totals at_one_chip =
        simulate({tuning, (rounds + 1) / 2, trial.threads}, flat, stage(watch, "tuning the bets", calculated, tuned));
    const double doubt =
        errors_in_95_percent / std::sqrt(static_cast<double>(at_one_chip.rounds) + calculation_is_worth);
    take_bets(best, best_bets(measured(std::move(values), at_one_chip), checked_terms(request), doubt));

    std::vector<double> squares;
    const Simulation simulation{
        {.seed = trial.seed, .rules = request.rules}, rounds, trial.threads, [&](const Totals& block) {
            squares.push_back(block.mean_square());
        }};
    const Totals totals =
        simulate(simulation, best.strategy(request.own_box), stage(watch, "trying the plan", tuned, 1));
    return {std::move(best), totals, deviation_of(totals, squares)};
}

CountValues count_values(const Rules& rules, const Plan& plan, const Watch& watch) {
    return CountOdds(rules, plan.counting.value(), plan.chart, watch).count_values(plan);
}

}  // namespace blackjack
