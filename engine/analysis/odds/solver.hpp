#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "blackjack/player_view.hpp"
#include "engine/analysis/odds/action_values.hpp"

namespace blackjack {

/// A way to play that sees only totals, and the card of a pair that may be split. It gives a legal action.
using FixedPlay = std::function<Action(Total hand, std::optional<Card> pair, Total opponent, ActionSet legal)>;

/// Exact values for one set of rules. It remembers positions, so related questions are cheap; one thread at a time.
class Solver {
public:
    virtual ~Solver() = default;

    /// The value of each action in `view.legal`. Past the insurance offer, a dealer with a hole card is known to have
    /// no natural.
    virtual ActionValues values(const PlayerView& view) = 0;

    /// The value of a round just dealt, before a dealer looks for a natural, without insurance.
    virtual double dealt_value(const PlayerView& view) = 0;

    /// Call between rounds: it frees what is remembered, once that has grown past being useful.
    virtual void trim() = 0;
};

/// Later choices are those of `play`; without one, the best.
std::unique_ptr<Solver> make_dealer_solver(const Rules& rules, FixedPlay play);
std::unique_ptr<Solver> make_rival_solver(const Rules& rules, FixedPlay play);

inline Action choice_of(const FixedPlay& play, const PlayerView& view) {
    return play(view.hand().total(), view.legal.contains(Action::split) ? std::optional(view.hand()[0]) : std::nullopt,
                view.dealer.total(), view.legal);
}

}  // namespace blackjack
