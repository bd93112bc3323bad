// Each decision against the best one, judged only on what the player could see.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/odds/solver.hpp"

namespace blackjack {

struct Grade {
    Seq seq = 0;  ///< Of the event that records the choice.
    RoundNumber round = 0;
    Money stake;
    Hand hand;
    Hand opponent;  ///< Its face-up cards.
    Action chosen = Action::stand;
    ActionValues values;
    std::optional<BoxNumber> box{};  ///< At a table of several.

    bool is_mistake() const { return values.shortfall(chosen) > 0; }
    /// What the choice gave away, in chips.
    double cost() const { return in_chips(stake) * values.shortfall(chosen); }
};

/// The grades of one round, given the state before it. Grading stops where the record breaks the rules.
std::vector<Grade> grade_round(Solver& solver, const State& before, std::span<const Event> events);

/// "stood on soft 17 against 9; hitting was worth 0.27 more"
std::string grade_text(const Grade& grade);

/// A result split three ways, in chips, so that edge + mistakes + luck = net.
struct Account {
    Money staked;
    Money net;
    double edge = 0;      ///< What the rules give to best play off a full shoe.
    double mistakes = 0;  ///< Zero or less.

    /// With `only`, that box alone counts, and the grades must be its own.
    void add_round(const Table& settled, std::span<const Grade> grades, double round_value,
                   std::optional<BoxNumber> only = std::nullopt);
    double luck() const { return in_chips(net) - edge - mistakes; }
};

}  // namespace blackjack
