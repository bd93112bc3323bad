#pragma once

#include <array>
#include <optional>

#include "blackjack/action.hpp"

namespace blackjack {

/// The expected net of each legal action, per chip staked, with best play afterwards.
class ActionValues {
public:
    void set(Action action, double value) {
        values_[static_cast<std::size_t>(action)] = value;
        actions_.add(action);
    }

    ActionSet actions() const { return actions_; }
    double operator[](Action action) const { return values_[static_cast<std::size_t>(action)]; }

    /// Of equally good actions the first, except that a tie declines insurance.
    Action best() const {
        std::optional<Action> found;
        for (const Action action : all_actions) {
            if (!actions_.contains(action)) continue;
            const double margin = action == Action::decline ? -tie : tie;
            if (!found || (*this)[action] > (*this)[*found] + margin) found = action;
        }
        return found.value_or(Action::stand);
    }

    /// How much less an action is worth than another, or than the best: exactly 0 unless it is worth less.
    double shortfall(Action action, Action other) const {
        const double gap = (*this)[other] - (*this)[action];
        return gap > tie ? gap : 0;
    }
    double shortfall(Action action) const { return shortfall(action, best()); }

private:
    static constexpr double tie = 1e-12;  // rounding error, far below any real difference
    std::array<double, all_actions.size()> values_{};
    ActionSet actions_;
};

}  // namespace blackjack
