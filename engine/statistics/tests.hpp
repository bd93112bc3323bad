// Is the result too good or too bad?
#pragma once

#include <unordered_map>

#include <blackjack/statistics.hpp>

#include "engine/odds/dealer_finish.hpp"
#include "engine/odds/solvers.hpp"
#include "engine/statistics/wager.hpp"

namespace blackjack {

class LuckTest {
public:
    void add(const Trial& per_unit, Money stake);
    LuckTest& operator+=(const LuckTest& other);

    const Luck& chips() const { return chips_; }
    double log_wealth() const { return wager_.log_wealth(); }
    Suspicion suspicion() const;

private:
    // Scores are in chips, up to millions. The small bets then weigh a round by its stake; the large ones are held
    // to what is safe, and so weigh all rounds alike.
    Wager wager_{Wager::usual_sizes + 18};
    Luck chips_;
    Luck units_;
};

// A round's luck, card by card: what each card made the round worth, against the average of those that could have come.
//
// So a choice, a stake or a rich shoe is never luck, and the luck of fair cards averages exactly zero. That stays true
// where a worth is only an estimate, as a split's is, because the same estimate serves for every card.

class LuckMeter {
public:
    /// It is quick if the solver has just graded the same round.
    LuckMeter(const Rules& rules, Solver& solver) : rules_(rules), solver_(solver) {}

    /// Of a finished round that keeps the rules, per unit of the player's first stakes.
    std::vector<Trial> trials(State state, std::span<const Event> events);

private:
    Trial face_up_card(const State& state, const Event& event);
    Trial dealers_peek(const State& state);
    Trial dealers_finish(const State& state, Money net);

    double worth_of_deal(const Table& table);
    double worth_of_opening(const Hand& hand, const Hand& dealer);
    double worth_of_table(Table table, const Unseen& unseen);
    double worth_of_hand(const Table& table, const TableBox& box, std::size_t index, const Unseen& unseen);

    Rules rules_;
    Solver& solver_;
    std::unordered_map<int, double> openings_;
    std::array<std::optional<DealerFinish>, ten_points> finishes_;
};

// Do the cards dealt to each side fit what was left in the shoe?

class CardsTest {
public:
    /// The event takes a card, and the state is the one before it.
    void add(const State& state, const Event& event);
    CardsTest& operator+=(const CardsTest& other);

    double log_wealth() const { return joint_wealth(wagers_).log_wealth; }
    Suspicion suspicion() const;

    /// Each value alone, the low cards together, and the high ones together.
    static constexpr std::size_t group_count = ten_points + 2;

private:
    static constexpr std::size_t seat_count = 2;

    std::array<Wager, seat_count * group_count> wagers_;  ///< The player's groups, then the dealer's.
    std::array<Count, seat_count * group_count> counts_;
};

// The worth of a hand against any opponent's total, from an endless shoe. It is good enough to guess what a cheat
// would do, and a poor guess can only let a cheat off: it never accuses anybody.

class RoughOdds {
public:
    explicit RoughOdds(const Rules& rules) : rules_(rules) {}

    double stand(Total player, Total opponent);
    /// With the better of hitting and standing.
    double best(Total player, Total opponent);
    double hit(Total player, Total opponent);
    double double_down(Total player, Total opponent);

private:
    static constexpr std::size_t totals = std::size_t{2} * (best_total + 1);  // hard and soft
    using Known = std::array<std::array<std::optional<double>, totals>, totals>;

    static std::optional<double>& slot(Known& known, Total player, Total opponent);

    Rules rules_;
    Known standing_;
    Known hitting_;
};

// Do the player's choices depend on a card that they cannot see?
//
// If they do not, the card's chances are the same after a choice as before it, however well or badly it was made. So
// the test bets, once the choice is known, on the cards that would have led a cheat to make it.

enum class HiddenCard : std::uint8_t { hole, next };

/// A decision, and what was chosen.
struct PlayedChoice {
    Total hand;
    Total opponent;  ///< Its face-up cards.
    ActionSet legal;
    Action action = Action::stand;
};

class PeekTest {
public:
    explicit PeekTest(HiddenCard hidden) : hidden_(hidden) {}

    /// All the choices that were made over one hidden card, with its chances once the last was made.
    void add(RoughOdds& odds, std::span<const PlayedChoice> choices, const ByPoints& chances, Card card);
    PeekTest& operator+=(const PeekTest& other);

    double log_wealth() const { return joint_wealth(wagers_).log_wealth; }
    Suspicion suspicion() const;
    /// The choices whether to draw that the hidden card would have settled.
    std::int64_t telling_choices() const;

    static constexpr std::size_t habit_count = 5;

private:
    /// Of the choices that the card would have settled: how many went each way, and how many of those it called for.
    struct Agreement {
        std::int64_t choices = 0;
        Count called_for;
    };

    HiddenCard hidden_;
    std::array<Wager, habit_count> wagers_;
    std::array<Agreement, habit_count> when_done_;
    std::array<Agreement, habit_count> when_not_done_;
};

}  // namespace blackjack
