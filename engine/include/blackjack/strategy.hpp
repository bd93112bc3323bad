// Ways to play: charts, card counts, the plans that join the two, and bets.
#pragma once

#include <map>

#include <blackjack/odds.hpp>

namespace blackjack {

/// A row or a column. Against a dealer a column is one card, so hard 2 to 10 or soft 11.
struct ChartHand {
    enum class Type : std::uint8_t { hard, soft, pair };
    Type type = Type::hard;
    int value = 0;  ///< The total; for a pair, one card's, with an ace as 11.

    static constexpr ChartHand of(Total total) { return {total.soft() ? Type::soft : Type::hard, total.value()}; }
    static constexpr ChartHand of_pair(Card card) { return {Type::pair, Total{}.plus(card.points()).value()}; }
    auto operator<=>(const ChartHand&) const = default;
};

/// The row of a pair that is not split.
ChartHand total_of_pair(ChartHand pair);

/// A row and a column.
using ChartCell = std::pair<ChartHand, ChartHand>;

struct Advice {
    Action first = Action::stand;
    Action otherwise = Action::stand;  ///< For when `first` is not allowed.

    /// Nothing if neither is allowed.
    std::optional<Action> among(ActionSet legal) const {
        if (legal.contains(first)) return first;
        return legal.contains(otherwise) ? std::optional(otherwise) : std::nullopt;
    }
    bool operator==(const Advice&) const = default;
};

/// It looks only at totals: a row for the player's hand, a column for the opponent's.
class Chart {
public:
    static std::vector<ChartHand> rows(bool with_pairs);
    static std::vector<ChartHand> columns(Opponent opponent);

    explicit Chart(Opponent opponent) : opponent_(opponent), cells_(hand_slots * hand_slots) {}

    Opponent opponent() const { return opponent_; }
    const std::optional<Advice>& at(ChartHand row, ChartHand column) const { return cells_[index(row, column)]; }
    void set(ChartHand row, ChartHand column, Advice advice) { cells_[index(row, column)] = advice; }
    /// A pair with no row of its own has its total's.
    Advice advice_for(ChartHand row, ChartHand column) const;
    /// The rows that have been filled.
    std::vector<ChartHand> rows() const;

    /// Always a legal action. A pair that cannot split is played by its total, and insurance is declined.
    Action choose(const PlayerView& view) const;
    /// The same choices, for a solver. It must not outlive the chart.
    FixedPlay as_play() const;

    bool operator==(const Chart&) const = default;

private:
    static constexpr std::size_t values_per_type = best_total + 1;
    static constexpr std::size_t hand_slots = 3 * values_per_type;
    static std::size_t index(ChartHand row, ChartHand column);
    Action choose_by_totals(const Observation& seen) const;

    Opponent opponent_;
    std::vector<std::optional<Advice>> cells_;
};

/// "hard 16", "soft 18", "pair 8", "pair A"
std::string row_label(ChartHand row);
/// An up card, "2" to "A"; or a rival's total, "H12" or "S17".
std::string column_label(Opponent opponent, ChartHand column);
/// "H", "S", "P"; and "Dh", "Ds", "Rh", "Rs", "Rp", whose small letter is the second choice.
std::string advice_code(Advice advice);
/// That, or "N" for a pair that is played by its total.
inline std::string advice_code(const std::optional<Advice>& advice) { return advice ? advice_code(*advice) : "N"; }

/// "hard 16 against T"
std::string cell_label(Opponent opponent, ChartCell cell);

/// A pair has its own row only where it may be split.
ChartCell cell_of(const PlayerView& view);
/// A decision that falls in this cell, off a full shoe. Only a pair's row may split.
PlayerView typical_view(const Rules& rules, ChartHand row, ChartHand column);

struct ChartDifference {
    ChartHand row;
    ChartHand column;
    Advice own;
    Advice other;
};

/// The cells in which the charts play differently under these rules: `Dh` is the same as `H` where nobody may double.
std::vector<ChartDifference> differences(const Chart& own, const Chart& other, const Rules& rules);

/// Hits below 17 and stands otherwise.
Chart dealer_chart(Opponent opponent);

/// The best chart for these rules off a full shoe.
Chart best_chart(const Rules& rules, const Watch& watch = {});

// Card counting: what each card adds to the running count, and the count that bets and plays go by.

/// Also a tag, which is what one card adds. It is exact, so that a count never hangs on how a sum was rounded.
struct RunningCount {
    static constexpr int one = 100;
    int hundredths = 0;

    constexpr RunningCount operator+(RunningCount other) const { return {hundredths + other.hundredths}; }
    constexpr RunningCount operator-(RunningCount other) const { return {hundredths - other.hundredths}; }
    constexpr RunningCount operator*(int factor) const { return {hundredths * factor}; }
    constexpr double value() const { return static_cast<double>(hundredths) / one; }
    constexpr auto operator<=>(const RunningCount&) const = default;
};

/// All that has not been shown since the shuffle, or since a refill: a hole card too.
CardCounts unseen_cards(const PlayerView& view);
/// Those, or a whole shoe if the next round starts with a shuffle.
CardCounts cards_to_come(const PlayerView& view);

/// For each deck that is unseen.
constexpr double true_count(RunningCount running, int cards_unseen) {
    return running.value() * deck_size / std::max(cards_unseen, 1);
}

/// How the true count is made whole; or, with `running`, that the running count is used in its place.
enum class TrueCount : std::uint8_t { floor, truncate, round, running };

template <>
struct Names<TrueCount> {
    static constexpr auto all = std::to_array<std::string_view>({"floor", "truncate", "round", "running"});
};

struct CountReading {
    RunningCount running{};
    int cards_unseen = 0;
    int count = 0;  ///< The one that bets and plays go by.
    TrueCount true_count = TrueCount::floor;
};

struct Counting {
    std::array<RunningCount, ten_points> tags{};  ///< The ace's first.
    RunningCount start{};
    TrueCount true_count = TrueCount::floor;

    RunningCount tag(int points) const { return tags[static_cast<std::size_t>(points - ace_points)]; }
    bool tells_cards_apart() const { return std::ranges::min(tags) != std::ranges::max(tags); }
    /// Once all the other cards of this many decks have been shown.
    RunningCount running(int decks, const CardCounts& unseen) const;
    /// Between rounds, for the next bet; inside one, for this decision.
    CountReading reading(const PlayerView& view) const;
    int count(const PlayerView& view) const { return reading(view).count; }

    constexpr int count(RunningCount running, int cards_unseen) const {
        const int dividend = running.hundredths * deck_size;
        const int divisor = RunningCount::one * std::max(cards_unseen, 1);
        switch (true_count) {
        case TrueCount::floor: return divide_down(dividend, divisor);
        case TrueCount::truncate: return dividend / divisor;
        case TrueCount::round: return divide_down(dividend + divisor / 2, divisor);
        case TrueCount::running: break;
        }
        return divide_down(running.hundredths, RunningCount::one);
    }

    bool operator==(const Counting&) const = default;

private:
    static constexpr int divide_down(int dividend, int divisor) {
        return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
    }
};

/// A published count.
struct CountSystem {
    std::string_view name;
    std::string_view title;
    std::array<double, ten_points> tags;
    int start_for_each_further_deck = 0;

    /// Its tags add up to nothing over a deck. Only such a count has a true count.
    bool is_balanced() const { return start_for_each_further_deck == 0; }
    Counting for_decks(int decks) const;
    /// The same, but one that is not balanced goes by its running count.
    Counting as_usually_played(int decks) const;
};

/// Hi-Lo is the first.
std::span<const CountSystem> count_systems();
/// Null for an unknown name. Case, spaces and hyphens do not matter.
const CountSystem* count_system_named(std::string_view system_name);

/// The furthest from 0 that a plan may name.
inline constexpr int largest_count = 1000;
/// "3", "+3", "-2"
std::optional<int> parse_count(std::string_view text);

/// To the nearest hundredth.
RunningCount running_count_of(double value);

// A chart, and how a card counter departs from it.

/// It takes the place of one cell. Where it has no advice, a pair is played by its total.
struct IndexPlay {
    int at = 0;
    std::optional<Advice> play{};  ///< At that count or more.
    std::optional<Advice> below{};

    const std::optional<Advice>& advice_at(int count) const { return count >= at ? play : below; }
    bool names(Action action) const;
    bool operator==(const IndexPlay&) const = default;
};

/// Without `counting` the count is always 0, and a plan with no more than a chart plays just as the chart does.
struct Plan {
    Chart chart;
    std::optional<Counting> counting{};
    std::optional<int> insure_at{};
    std::map<ChartCell, IndexPlay> indices{};
    /// Those that name a surrender. Where a cell has both kinds, this one says only whether to surrender.
    std::map<ChartCell, IndexPlay> surrenders{};

    /// The one of those two in which it belongs.
    std::map<ChartCell, IndexPlay>& list_for(const IndexPlay& index) {
        return index.names(Action::surrender) ? surrenders : indices;
    }
    int count(const PlayerView& view) const { return counting ? counting->count(view) : 0; }
    bool insures(int count) const { return insure_at && count >= *insure_at; }
    /// The one whose index applies, if it has any: a pair that is not split, and has none of its own, takes its
    /// total's.
    ChartCell cell_for(const PlayerView& view) const;
    /// Always a legal action.
    Action choose(const PlayerView& view, int count) const;
    /// In rising order, the counts at which the play of this hand may differ from that at one less.
    std::vector<int> turning_counts(const PlayerView& view) const;
    /// A chart that plays as the plan does at this count.
    Chart chart_at(int count, const Rules& rules) const;

    bool operator==(const Plan&) const = default;
};

/// What to stake at each count. A bet of nothing sits the round out.
class BetRamp {
public:
    explicit BetRamp(Money flat = one_chip) : steps_{{0, flat}} {}
    /// There must be at least one step.
    explicit BetRamp(std::map<int, Money> steps) : steps_(std::move(steps)) {}

    /// That of the nearest step at or below the count; below them all, that of the lowest.
    Money at(int count) const { return step_at(count).second; }
    const std::pair<const int, Money>& step_at(int count) const;
    const std::map<int, Money>& steps() const { return steps_; }
    bool ever_sits_out() const;
    bool ever_bets() const;

    bool operator==(const BetRamp&) const = default;

private:
    std::map<int, Money> steps_;
};

/// A way to bet and to choose actions from the player's view alone. Each thread needs its own: see `clone`.
class Strategy {
public:
    /// `dealer`, `basic` or `perfect`; nothing for another name.
    static std::optional<Strategy> named(std::string_view strategy_name, const Rules& rules, const Watch& watch = {});

    /// Without a plan, it takes the exact best action for the cards seen.
    Strategy(StartedBy identity, std::optional<Plan> plan, BetRamp bets = BetRamp())
        : identity_(identity), plan_(std::move(plan)), bets_(std::move(bets)) {}

    /// From now on it plays this box alone. Each of the others bets one chip and follows the chart.
    void keep_to_box(BoxNumber box, Chart neighbours);
    void bet_flat(Money stake) { bets_ = BetRamp(stake); }

    Strategy clone() const;
    StartedBy identity() const { return identity_; }
    const std::optional<Plan>& plan() const { return plan_; }
    bool counts() const { return plan_ && plan_->counting; }
    bool bets_by_count() const;
    const BetRamp& bets() const { return bets_; }
    std::optional<BoxNumber> own_box() const { return own_box_; }
    const std::optional<Plan>& neighbours() const { return neighbours_; }

    int count(const PlayerView& view) const { return plan_ ? plan_->count(view) : 0; }
    /// Between rounds: one for each box.
    std::vector<Money> stakes(const PlayerView& view) const;
    Action choose(const PlayerView& view);

private:
    StartedBy identity_;
    std::optional<Plan> plan_;
    BetRamp bets_;
    std::optional<BoxNumber> own_box_;
    std::optional<Plan> neighbours_;
    std::unique_ptr<Solver> solver_;
};

/// One bet on every box; or on the given box, with one chip on each of the others.
std::vector<Money> stakes_for(const Rules& rules, Money bet, std::optional<BoxNumber> own_box);

}  // namespace blackjack
