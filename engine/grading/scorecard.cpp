#include <numeric>

#include <blackjack/grading.hpp>
#include <blackjack/notation.hpp>

namespace blackjack {

Situation Situation::of(const Hand& hand, const Hand& opponent, ActionSet legal) {
    if (legal.contains(Action::decline)) return {Kind::insurance, 0, opponent[0].points()};
    Situation situation{hand.total().soft() ? Kind::soft : Kind::hard, hand.total().value(), opponent[0].points()};
    if (legal.contains(Action::split)) {
        situation.kind = Kind::pair;
        situation.value = hand[0].points();
    }
    if (opponent.size() > 1) {
        situation.against = opponent.total().value();
        situation.against_rival = true;
        situation.rival_is_soft = opponent.total().soft();
    }
    return situation;
}

std::optional<double> accuracy_of(std::int64_t decisions, std::int64_t mistake_count) {
    if (decisions == 0) return std::nullopt;
    return 1 - static_cast<double>(mistake_count) / static_cast<double>(decisions);
}

std::int64_t Marks::decisions() const { return std::reduce(by_severity.begin(), by_severity.end()); }

std::optional<double> Marks::accuracy() const { return accuracy_of(decisions(), mistake_count()); }

void Scorecard::add(const Grade& grade) {
    ++marks_.by_severity[static_cast<std::size_t>(grade.severity())];
    ++decisions_[Situation::of(grade)];
    if (grade.is_mistake() || grade.gain_over_advice() > 0) list(grade);
    if (!grade.is_mistake()) {
        marks_.exceptions += grade.gain_over_advice() > 0 ? 1 : 0;
        return;
    }
    marks_.cost += grade.cost();
    add(Habit{.situation = Situation::of(grade),
              .chosen = grade.chosen,
              .better = {grade.advised},
              .times = 1,
              .cost = grade.cost(),
              .shortfalls = grade.shortfall()});
}

void Scorecard::add(const BetGrade& grade) {
    ++marks_.bets;
    marks_.right_bets += grade.is_right() ? 1 : 0;
}

Scorecard& Scorecard::operator+=(const Scorecard& other) {
    std::ranges::transform(marks_.by_severity, other.marks_.by_severity, marks_.by_severity.begin(), std::plus());
    marks_.cost += other.marks_.cost;
    marks_.exceptions += other.marks_.exceptions;
    marks_.bets += other.marks_.bets;
    marks_.right_bets += other.marks_.right_bets;
    for (const Grade& mistake : other.costliest_) list(mistake);
    for (const Grade& exception : other.exceptions_) list(exception);
    for (const auto& [situation, count] : other.decisions_) decisions_[situation] += count;
    for (const auto& [key, habit] : other.habits_) add(habit);
    return *this;
}

void Scorecard::list(const Grade& grade) {
    std::vector<Grade>& listed = grade.is_mistake() ? costliest_ : exceptions_;
    const auto weight = grade.is_mistake() ? &Grade::cost : &Grade::gain_over_advice;
    listed.insert(std::ranges::upper_bound(listed, (grade.*weight)(), std::greater(), weight), grade);
    if (std::ssize(listed) > most_listed_) listed.pop_back();
}

void Scorecard::explain(RoundGrader& grader) {
    for (Grade& grade : costliest_) grade = grader.explained(grade);
    for (Grade& grade : exceptions_) grade = grader.explained(grade);
}

void Scorecard::add(const Habit& more) {
    const auto [entry, is_new] = habits_.try_emplace({more.situation, more.chosen}, more);
    if (is_new) return;
    Habit& habit = entry->second;
    for (const Action action : to_list(more.better)) habit.better.add(action);
    habit.times += more.times;
    habit.cost += more.cost;
    habit.shortfalls += more.shortfalls;
}

std::vector<Habit> Scorecard::habits() const {
    std::vector<Habit> repeated;
    for (const auto& [key, habit] : habits_) {
        if (habit.times > 1) repeated.emplace_back(habit).decisions = decisions_.at(habit.situation);
    }
    std::ranges::sort(repeated, std::greater(), &Habit::cost);
    if (std::ssize(repeated) > most_listed_) repeated.erase(repeated.begin() + most_listed_, repeated.end());
    return repeated;
}

}  // namespace blackjack
