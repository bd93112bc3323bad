// Plays a strategy and records nothing: the totals, and what they mean to a player.
#pragma once

#include <blackjack/strategy.hpp>

namespace blackjack {

/// Sums are whole, so that the order of adding cannot matter, and wide enough for the largest bets in every round.
__extension__ using WideSum = __int128;

struct RoundResult {
    Money stake;
    Money net;
    bool player_bust = false;
    bool dealer_bust = false;

    /// Of all the boxes, or of one.
    static RoundResult of(const Table& settled, std::optional<BoxNumber> only = std::nullopt);
};

struct Sums {
    std::int64_t rounds = 0;
    WideSum staked = 0;  ///< First stakes, in hundredths of a chip.
    WideSum net = 0;
    WideSum squared_net = 0;

    Sums& operator+=(const Sums& other);
    /// The net per chip staked; 0 if nothing was.
    double value() const;
    /// In chips a round, as are all the other figures but `standard_error`.
    double average_bet() const;
    double per_round() const;
    double mean_square() const;
    bool operator==(const Sums&) const = default;
};

struct Totals : Sums {
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t pushes = 0;  ///< The rounds that were sat out too.
    std::int64_t sat_out = 0;
    std::int64_t player_busts = 0;
    std::int64_t dealer_busts = 0;
    std::map<int, Sums> by_count{};  ///< The count that the bet went by. Empty unless cards are counted.

    void add(const RoundResult& result, std::optional<int> count = std::nullopt, std::int64_t times = 1);
    Totals& operator+=(const Totals& other);

    /// Of one round's net.
    double deviation() const;
    double per_round_error() const;
    /// Of `value`.
    double standard_error() const;

    bool operator==(const Totals&) const = default;
};

inline constexpr int most_threads = 1024;

struct Simulation {
    Setup setup;
    std::int64_t rounds = 0;
    int threads = 1;
    /// Hears of each block of shoes but the last, in order. They are alike in size, and independent.
    std::function<void(const Totals&)> on_block{};
    /// A shoe depends only on its number, so a game can be played in parts, anywhere, and their totals added up. A part
    /// ends after its shoes or its rounds, whichever come first.
    ShoeNumber first_shoe = 1;
    ShoeNumber shoes = largest_number;
};

/// The totals are those of the recorded game with the same seed, on any number of threads. A strategy that has one box
/// to itself gives those of that box alone.
Totals simulate(const Simulation& simulation, const Strategy& strategy, const Watch& watch = {});

/// Both are rough, and the same on every machine.
struct Pace {
    double effort_of_a_round = 0;  ///< How long one takes to simulate, where one of `casino` takes 1.
    double rounds_in_a_shoe = 0;
};

Pace pace_of(const Rules& rules, const Strategy& strategy);

// What a simulation's win means to a player, and how sure that is. docs/counting.md has the formulas.

inline constexpr double errors_in_95_percent = 1.96;

/// In fewer, a counter's largest bets come too seldom for the deviation to be known, so no interval has bounds.
inline constexpr std::int64_t fewest_bets = 2000;
inline bool has_too_few_bets(const Totals& totals) { return totals.rounds - totals.sat_out < fewest_bets; }

/// With its 95% interval, whose upper end may be infinite.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// In chips a round.
Estimate win_of(const Totals& totals);
/// The rounds after which the expected win equals one deviation of it. Nothing unless there is a win, and it varies.
std::optional<Estimate> n0_of(const Totals& totals);
/// The win in 100 rounds with a bankroll of 10,000 and bets of the best size for it. There is one if there is an N0.
std::optional<Estimate> score_of(const Totals& totals);
/// The chance of losing this many chips: ever, or at some time in so many rounds.
Estimate risk_of_ruin(const Totals& totals, const BetRamp& bets, double bankroll,
                      std::optional<std::int64_t> within = std::nullopt);
/// The formula itself, from one round's mean and variance.
double chance_of_ruin(double win, double variance, double bankroll, std::optional<std::int64_t> within = std::nullopt);

/// The fewest rounds that could make the win sure to a tenth, on which all three rest. Nothing if there are enough.
std::optional<double> rounds_needed(const Totals& totals);

}  // namespace blackjack
