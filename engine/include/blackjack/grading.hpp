// Each decision against the one that a yardstick advises, judged only on what the player could see.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/analysis/grading/sway.hpp"
#include "engine/analysis/grading/yardstick.hpp"

namespace blackjack {

enum class Severity : std::uint8_t { none, slight, real, gross };

template <>
struct Names<Severity> {
    static constexpr auto all = std::to_array<std::string_view>({"none", "slight", "real", "gross"});
};

inline constexpr std::array worst_first{Severity::gross, Severity::real, Severity::slight};

/// It goes by the share of the stake that is given away, so a bet's size never changes it.
Severity severity_of(double shortfall);

/// A mistake is a choice that is worth less, for the cards seen, than the advised one.
struct Grade {
    Seq seq = 0;  ///< Of the event that records the choice.
    RoundNumber round = 0;
    Money stake;
    Hand hand;
    Hand opponent;  ///< Its face-up cards.
    Action chosen = Action::stand;
    ActionValues values;
    Action advised = Action::stand;
    Yardstick::Kind advised_by = Yardstick::Kind::basic;
    std::optional<BoxNumber> box{};  ///< At a table of several.
    std::int64_t game = 0;           ///< Set where the grades of several games meet.
    /// Where the advice is not the best: the position, until `RoundGrader::explained` has put the cause in its place.
    std::shared_ptr<const PlayerView> unexplained{};
    std::optional<Sway> sway{};

    double shortfall() const { return values.shortfall(chosen, advised); }
    bool is_mistake() const { return shortfall() > 0; }
    Severity severity() const { return severity_of(shortfall()); }
    /// What the choice gave away, in chips.
    double cost() const { return in_chips(stake) * shortfall(); }
    /// What the best action is worth over the advised one, in chips.
    double gain_over_advice() const { return in_chips(stake) * values.shortfall(advised); }
};

/// Grades decisions of any game, with one solver for as long as the rules stay the same.
class RoundGrader {
public:
    explicit RoundGrader(Yardstick yardstick) : yardstick_(std::move(yardstick)) {}

    const Yardstick& yardstick() const { return yardstick_; }

    /// The grade of doing as advised, for a decision that is yet to be made.
    Grade advice(const PlayerView& view);
    /// The grade of the choice that `event` records, made with this view.
    Grade grade(const PlayerView& view, const Event& event);
    /// The grades of one round, given the state before it. Grading stops where the record breaks the rules.
    std::vector<Grade> grades(const State& before, std::span<const Event> events);
    /// Finding the cause takes as long as ten grades, so it is only for those that are shown.
    Grade explained(Grade grade);

    /// It remembers the positions of the round last graded.
    Solver& solver_for(const Rules& rules);

private:
    Grade advice_in_round(const PlayerView& view);

    Yardstick yardstick_;
    Rules rules_;
    std::unique_ptr<Solver> solver_;
};

/// A result split three ways, in chips, so that edge + mistakes + luck = net.
struct Account {
    Money staked;
    Money net;
    double edge = 0;      ///< What the rules give, off a full shoe, to play with no mistake.
    double mistakes = 0;  ///< Zero or less.

    /// With `only`, that box alone counts, and the grades must be its own.
    void add_round(const Table& settled, std::span<const Grade> grades, double round_value,
                   std::optional<BoxNumber> only = std::nullopt);
    Account& operator+=(const Account& other);
    double luck() const { return in_chips(net) - edge - mistakes; }
};

}  // namespace blackjack
