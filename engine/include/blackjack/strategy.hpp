// A strategy that looks only at totals: a row for the player's hand, a column for the opponent's.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "blackjack/player_view.hpp"
#include "engine/analysis/odds/solver.hpp"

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
    Action choose(Total hand, std::optional<Card> pair, Total opponent, ActionSet legal) const;

    Opponent opponent_;
    std::vector<std::optional<Advice>> cells_;
};

/// "hard 16", "soft 18", "pair 8", "pair A"
std::string row_label(ChartHand row);
/// An up card, "2" to "A"; or a rival's total, "H12" or "S17".
std::string column_label(Opponent opponent, ChartHand column);
/// "H", "S", "P"; and "Dh", "Ds", "Rh", "Rs", "Rp", whose small letter is the second choice.
std::string advice_code(Advice advice);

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
Chart best_chart(const Rules& rules);

}  // namespace blackjack
