// Whatever the aim, the best bet at each count is in proportion to its edge over its mean square, within the limits. So
// only that proportion is left to choose.
#include <cmath>

#include "engine/planning/count_odds.hpp"

namespace blackjack {
namespace {

constexpr double smallest_edge_bet_on = 1e-4;
constexpr double rarest_raised_for = 5e-4;
constexpr double step_in_proportion = 1.002;

struct Candidate {
    double proportion = 0;
    double win = 0;
    double variance = 0;
};

/// From the worst count for the player to the best. That is upward, unless the tags or the rules are very odd.
using Rising = std::vector<std::pair<int, CountValue>>;

Rising by_rising_edge(const CountValues& values) {
    double mean_count = 0;
    for (const auto& [count, value] : values) mean_count += value.share * count;
    double slope = 0;
    for (const auto& [count, value] : values) slope += value.share * (count - mean_count) * value.edge;
    return slope >= 0 ? Rising(values.begin(), values.end()) : Rising(values.rbegin(), values.rend());
}

/// Calls `visit(count, its value, its bet)`. A bet never falls along the way, nor rises for counts that hardly ever
/// come.
template <typename Visit>
void for_each_bet(const Rising& values, const BetTerms& terms, double proportion, Visit visit) {
    double chips = in_chips(terms.least);
    double share_left = 1;
    for (const auto& [count, value] : values) {
        if (share_left >= rarest_raised_for)
            chips = std::clamp(std::round(proportion * value.edge / value.square), chips, in_chips(terms.most));
        visit(count, value, chips);
        share_left -= value.share;
    }
}

/// From the flattest to the steepest.
std::vector<Candidate> candidates(const Rising& values, const BetTerms& terms) {
    std::vector<Candidate> all;
    const double steepest = in_chips(terms.most) / smallest_edge_bet_on;
    for (double proportion = 1; proportion < steepest;) {
        Candidate bets{proportion};
        double square = 0;
        for_each_bet(values, terms, proportion, [&](int /*count*/, const CountValue& value, double chips) {
            bets.win += value.share * chips * value.edge;
            square += value.share * chips * chips * value.square;
        });
        bets.variance = square - bets.win * bets.win;
        all.push_back(bets);
        proportion *= step_in_proportion;
    }
    return all;
}

/// With a step only where the bet changes, and one for the count before the first.
BetRamp ramp_of(const Rising& values, const BetTerms& terms, const Candidate& bets) {
    std::map<int, Money> by_count;
    for_each_bet(values, terms, bets.proportion, [&](int count, const CountValue& /*value*/, double chips) {
        by_count[count] = one_chip * std::llround(chips);
    });
    const Money at_lowest = by_count.begin()->second;
    std::map<int, Money> steps;
    for (Money last = at_lowest; const auto& [count, bet] : by_count) {
        if (std::exchange(last, bet) != bet) steps[count] = bet;
    }
    steps[steps.empty() ? 0 : steps.begin()->first - 1] = at_lowest;
    return BetRamp(std::move(steps));
}

}  // namespace

ChosenBets best_bets(const CountValues& by_count, const BetTerms& terms, double doubt) {
    using Outlook = BestPlan::Outlook;
    const Rising values = by_rising_edge(by_count);
    const std::vector<Candidate> all = candidates(values, terms);
    const auto best_by = [&](auto merit) { return std::ranges::max_element(all, {}, merit); };
    const double best_win = best_by(&Candidate::win)->win;
    const auto chosen = [&](const Candidate& bets, Outlook outlook) {
        return ChosenBets{ramp_of(values, terms, bets), outlook, best_win};
    };
    if (best_win <= 0) return {BetRamp(terms.least), Outlook::unbeatable, best_win};

    const auto best_score = best_by([](const Candidate& bets) { return bets.win / std::sqrt(bets.variance); });
    if (!terms.bankroll) return chosen(*best_score, Outlook::wins);
    const double bankroll = in_chips(*terms.bankroll);
    const auto safest = best_by([](const Candidate& bets) { return bets.win / bets.variance; });
    if (!terms.risk) {
        // Kelly's bets. Any flatter than the safest win less at more risk; past the best SCORE, swings outgrow the win.
        const auto kelly = best_by([&](const Candidate& bets) { return bets.win - bets.variance / (2 * bankroll); });
        return chosen(*std::max(safest, std::min(kelly, best_score)), Outlook::wins);
    }
    const auto is_safe_enough = [&](const Candidate& bets) {
        return chance_of_ruin(bets.win - doubt * std::sqrt(bets.variance), bets.variance, bankroll) <= *terms.risk;
    };
    const auto within = best_by([&](const Candidate& bets) { return is_safe_enough(bets) ? bets.win : 0; });
    return is_safe_enough(*within) ? chosen(*within, Outlook::wins) : chosen(*safest, Outlook::too_risky);
}

}  // namespace blackjack
