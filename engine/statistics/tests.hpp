// Is the result too good or too bad?
#pragma once

#include <optional>

#include "blackjack/money.hpp"
#include "engine/analysis/fairness/suspicion.hpp"
#include "engine/analysis/fairness/wager.hpp"

namespace blackjack {

/// Trials added up.
struct Luck {
    double amount = 0;
    double variance = 0;
    Count gains;  ///< The trials that went well, alone.

    void add(const Trial& trial);
    Luck& operator+=(const Luck& other);
    /// Nothing if nothing was left to chance.
    std::optional<double> in_deviations() const;
};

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

}  // namespace blackjack
