#include "engine/analysis/grading/grade.hpp"

#include "engine/analysis/odds/odds.hpp"
#include "engine/checking/replay.hpp"
#include "engine/rules/event_traits.hpp"

namespace blackjack {

Severity severity_of(double shortfall) {
    // Close calls that turn on the cards seen are slight, most wrong cells of a chart are real, and a missed double of
    // 11 or a hit of 18 is gross.
    constexpr double least_real = 0.02;
    constexpr double least_gross = 0.15;
    if (shortfall >= least_gross) return Severity::gross;
    if (shortfall >= least_real) return Severity::real;
    return shortfall > 0 ? Severity::slight : Severity::none;
}

Grade grade_choice(Solver& solver, const PlayerView& view, const Event& event) {
    return {event.seq,   event.round,       view.stake,          view.hand(),
            view.dealer, *action_of(event), solver.values(view), event.box};
}

std::vector<Grade> grade_round(Solver& solver, const State& before, std::span<const Event> events) {
    solver.trim();
    std::vector<Grade> grades;
    Replay replay(before);
    for (const Event& event : events) {
        const bool is_choice = action_of(event).has_value();
        const PlayerView view = is_choice ? player_view(replay.state()) : PlayerView{};
        if (replay.step(event) || (is_choice && !is_solvable(view))) break;
        if (is_choice) grades.push_back(grade_choice(solver, view, event));
    }
    return grades;
}

std::vector<Grade> RoundGrader::grades(const State& before, std::span<const Event> events) {
    if (!solver_ || rules_ != before.rules()) {
        rules_ = before.rules();
        solver_ = make_solver(rules_);
    }
    return grade_round(*solver_, before, events);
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
