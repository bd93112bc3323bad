// Each decision against the best one, judged only on what the player could see.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/analysis/odds/solver.hpp"

namespace blackjack {

enum class Severity : std::uint8_t { none, slight, real, gross };

template <>
struct Names<Severity> {
    static constexpr auto all = std::to_array<std::string_view>({"none", "slight", "real", "gross"});
};

inline constexpr std::array worst_first{Severity::gross, Severity::real, Severity::slight};

/// It goes by the share of the stake that is given away, so a bet's size never changes it.
Severity severity_of(double shortfall);

struct Grade {
    Seq seq = 0;  ///< Of the event that records the choice.
    RoundNumber round = 0;
    Money stake;
    Hand hand;
    Hand opponent;  ///< Its face-up cards.
    Action chosen = Action::stand;
    ActionValues values;
    std::optional<BoxNumber> box{};  ///< At a table of several.
    std::int64_t game = 0;           ///< Set where the grades of several games meet.

    double shortfall() const { return values.shortfall(chosen); }
    bool is_mistake() const { return shortfall() > 0; }
    Severity severity() const { return severity_of(shortfall()); }
    /// What the choice gave away, in chips.
    double cost() const { return in_chips(stake) * shortfall(); }
};

/// The grade of the choice that `event` records, made with this view.
Grade grade_choice(Solver& solver, const PlayerView& view, const Event& event);

/// The grades of one round, given the state before it. Grading stops where the record breaks the rules.
std::vector<Grade> grade_round(Solver& solver, const State& before, std::span<const Event> events);

/// Grades rounds of any game, with one solver for as long as the rules stay the same.
class RoundGrader {
public:
    std::vector<Grade> grades(const State& before, std::span<const Event> events);

private:
    Rules rules_;
    std::unique_ptr<Solver> solver_;
};

/// A result split three ways, in chips, so that edge + mistakes + luck = net.
struct Account {
    Money staked;
    Money net;
    double edge = 0;      ///< What the rules give to best play off a full shoe.
    double mistakes = 0;  ///< Zero or less.

    /// With `only`, that box alone counts, and the grades must be its own.
    void add_round(const Table& settled, std::span<const Grade> grades, double round_value,
                   std::optional<BoxNumber> only = std::nullopt);
    Account& operator+=(const Account& other);
    double luck() const { return in_chips(net) - edge - mistakes; }
};

}  // namespace blackjack
