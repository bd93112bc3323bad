// The best plan for a game and a count: when to leave the chart, what to bet, and what that is worth.
//
// Indices are calculated, so no seed changes them. Each hand's exact values are taken off the full shoe and off five
// shoes that lean from poor to rich by the count, and run straight between those. The chance of each count follows
// from the decks and the penetration. An index goes at the count where it earns most, and is ranked by that, with the
// plan's bets. Hands that come of a split are not weighed.
//
// Bets start from the same calculation, and are tuned on half as many rounds as the trial has, from another seed. For
// a risk, the win is taken at the low end of its 95% interval. The deviation's interval comes from blocks of shoes,
// since a shoe's large bets come together. Effects of removal are exact, for play by the chart.
#pragma once

#include <blackjack/simulation.hpp>

namespace blackjack {

inline constexpr int usual_spread = 12;

constexpr Money usual_most(Money least) { return std::min(least * usual_spread, one_chip * largest_bet_in_chips); }

struct BetTerms {
    Money least = one_chip;
    Money most = usual_most(one_chip);
    std::optional<Money> bankroll{};  ///< Without one, the bets have the best SCORE.
    std::optional<double> risk{};     ///< Of ever losing the bankroll, from 0 to 1. The bets then win most within it.
};

inline constexpr std::size_t usual_index_count = 20;

struct PlanRequest {
    Rules rules;
    Counting counting;
    BetTerms bets{};
    std::size_t most_indices = usual_index_count;  ///< Insurance is one of them.
    std::optional<BoxNumber> own_box{};            ///< The others then play the chart for one chip.
};

struct RankedIndex {
    std::optional<ChartCell> cell;  ///< None for insurance.
    IndexPlay play;
    double earns = 0;  ///< About this many chips a round.
};

struct BestPlan {
    enum class Outlook : std::uint8_t {
        wins,
        too_risky,  ///< No bets keep within the risk that was asked for. These are the safest.
        unbeatable  ///< No bets win. These are the least.
    };

    Plan plan;
    std::vector<RankedIndex> indices{};  ///< The plan's, the one that earns most first.
    std::size_t indices_found = 0;
    BetRamp bets{};
    Outlook outlook = Outlook::wins;
    double best_win = 0;  ///< In chips a round, of the bets that win most whatever their risk.

    Strategy strategy(std::optional<BoxNumber> own_box = std::nullopt) const;
};

template <>
struct Names<BestPlan::Outlook> {
    static constexpr auto all = std::to_array<std::string_view>({"wins", "too_risky", "unbeatable"});
};

/// By calculation alone, in about half a second. Throws Error against a rival, and for terms or tags that make no
/// sense.
BestPlan best_plan(const PlanRequest& request, const Watch& watch = {});

struct PlanTrial {
    std::string seed;
    /// By default, as many as take a few seconds. Half as many again tune the bets, and come from another seed.
    std::optional<std::int64_t> rounds{};
    int threads = 1;
};

struct TriedPlan {
    BestPlan best;
    Totals totals{};  ///< As `simulate` gives them for the trial's seed.
    Estimate deviation{};
};

/// The same plays, with bets that are tuned on simulated shoes; then tried on others.
TriedPlan tried_plan(const PlanRequest& request, const PlanTrial& trial, const Watch& watch = {});

/// What the shoes that did not tune the plan say of it, in whole sentences.
std::string verdict_text(const TriedPlan& tried, const PlanRequest& request);
/// "4.2%", "under 0.001%"
std::string risk_text(double risk);

/// What a count says of the next round.
struct CountValue {
    double share = 0;   ///< Of all rounds.
    double edge = 0;    ///< The mean net of one chip's bet.
    double square = 0;  ///< The mean of its square.
};

using CountValues = std::map<int, CountValue>;

/// At one box, by calculation. The plan must count cards, against a dealer.
CountValues count_values(const Rules& rules, const Plan& plan, const Watch& watch = {});

/// The share of a full shoe that has this value.
double usual_share(int points);
/// The share of tens among the unseen cards, on average, at this count.
double share_of_tens(const Rules& rules, const Counting& counting, int count);

/// How well a count's tags follow what each card is worth.
struct CountQuality {
    /// What a round by the chart gains, for each chip, when one card of a value leaves the shoe. The ace's is first.
    std::array<double, ten_points> effects_of_removal{};
    double betting_correlation = 0;
    double insurance_correlation = 0;
};

CountQuality quality_of(const Counting& counting, const Rules& rules, const Chart& chart, const Watch& watch = {});

}  // namespace blackjack
