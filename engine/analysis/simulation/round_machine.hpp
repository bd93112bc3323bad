// The simulator's fast path: a chart's play at one box as a table of state × rank.
//
// The table holds no rules of its own. It is made by dealing every possible card to the engine's rules and noting
// where each leads.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "blackjack/table.hpp"
#include "engine/analysis/charts/chart.hpp"

namespace blackjack {

struct RoundResult {
    Money stake;
    Money net;
    bool player_bust = false;
    bool dealer_bust = false;

    /// Of all the boxes, or of one.
    static RoundResult of(const Table& settled, std::optional<BoxNumber> only = std::nullopt);
    auto operator<=>(const RoundResult&) const = default;
};

class RoundMachine {
public:
    /// A state is the offset of its row. The first rows are `hand_over`, `start` and one for each result; a result's
    /// row is the start's, so rounds follow each other with no branch.
    using State = std::uint32_t;
    static constexpr State row_width = 16;
    static constexpr State hand_over = 0;  ///< The player splits: too many states, so the engine plays this round.
    static constexpr State start = row_width;

    RoundMachine(const Rules& rules, const Chart& chart);

    State next(State state, Card card) const { return next_[state + static_cast<State>(card.rank())]; }
    static bool between_rounds(State state) { return state < first_playing_state; }
    std::size_t state_count() const { return next_.size() / row_width; }

    /// What the rounds that end in each state came to.
    const std::vector<std::pair<State, RoundResult>>& results() const { return results_; }

private:
    class Builder;
    static constexpr State first_playing_state = 64 * row_width;  // a round without a split has far fewer results

    std::vector<State> next_;
    std::vector<std::pair<State, RoundResult>> results_;
};

}  // namespace blackjack
