#include <blackjack/grading.hpp>

#include <utility>

#include <blackjack/odds.hpp>
#include "engine/game/replay.hpp"
#include "engine/rules/event_traits.hpp"

namespace blackjack {
namespace {

Grade with_choice(Grade grade, const Event& event) {
    grade.seq = event.seq;
    grade.round = event.round;
    grade.box = event.box;
    grade.chosen = *action_of(event);
    return grade;
}

}  // namespace

Severity severity_of(double shortfall) {
    // Close calls that turn on the cards seen are slight, most wrong cells of a chart are real, and a missed double of
    // 11 or a hit of 18 is gross.
    constexpr double least_real = 0.02;
    constexpr double least_gross = 0.15;
    if (shortfall >= least_gross) return Severity::gross;
    if (shortfall >= least_real) return Severity::real;
    return shortfall > 0 ? Severity::slight : Severity::none;
}

Solver& RoundGrader::solver_for(const Rules& rules) {
    if (!solver_ || rules_ != rules) {
        rules_ = rules;
        solver_ = make_solver(rules_);
    }
    return *solver_;
}

Grade RoundGrader::advice_in_round(const PlayerView& view) {
    const ActionValues values = solver_for(view.rules).values(view);
    const auto plan = yardstick_.plan_for(view.rules);
    const Action advised = plan ? plan->choose(view, plan->count(view)) : values.best();
    return {.stake = view.stake,
            .hand = view.hand(),
            .opponent = view.dealer,
            .chosen = advised,
            .values = values,
            .advised = advised,
            .advised_by = yardstick_.kind(),
            .unexplained = values.shortfall(advised) > 0 ? std::make_shared<const PlayerView>(view) : nullptr};
}

Grade RoundGrader::advice(const PlayerView& view) {
    solver_for(view.rules).trim();
    return advice_in_round(view);
}

Grade RoundGrader::grade(const PlayerView& view, const Event& event) { return with_choice(advice(view), event); }

std::vector<Grade> RoundGrader::grades(const State& before, std::span<const Event> events) {
    if (solver_) solver_->trim();
    std::vector<Grade> grades;
    Replay replay(before);
    for (const Event& event : events) {
        const bool is_choice = action_of(event).has_value();
        const PlayerView view = is_choice ? player_view(replay.state()) : PlayerView{};
        if (replay.step(event) || (is_choice && !is_solvable(view))) break;
        if (is_choice) grades.push_back(with_choice(advice_in_round(view), event));
    }
    return grades;
}

Grade RoundGrader::explained(Grade grade) {
    if (const auto view = std::exchange(grade.unexplained, nullptr)) {
        Solver& solver = solver_for(view->rules);
        solver.trim();
        grade.sway = sway_towards(grade.values.best(), grade.advised, *view, solver);
    }
    return grade;
}

void Account::add_round(const Table& settled, std::span<const Grade> grades, double round_value,
                        std::optional<BoxNumber> only) {
    staked += only ? settled.box(*only).stake : settled.total_stake();
    net += only ? settled.box(*only).net() : settled.net();
    edge = in_chips(staked) * round_value;
    for (const Grade& grade : grades) mistakes -= grade.cost();
}

Account& Account::operator+=(const Account& other) {
    staked += other.staked;
    net += other.net;
    edge += other.edge;
    mistakes += other.mistakes;
    return *this;
}

}  // namespace blackjack
