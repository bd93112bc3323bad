#include "engine/analysis/grading/grade.hpp"

#include <fmt/format.h>

#include "engine/analysis/odds/odds.hpp"
#include "engine/checking/replay.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/wording/notation.hpp"

namespace blackjack {
namespace {

struct Verb {
    std::string_view past;
    std::string_view doing;
};

Verb verb(Action action) {
    constexpr std::array<Verb, all_actions.size()> verbs{{{"hit", "hitting"},
                                                          {"stood on", "standing"},
                                                          {"doubled", "doubling"},
                                                          {"split", "splitting"},
                                                          {"surrendered", "surrendering"},
                                                          {"insured", "insuring"},
                                                          {"declined to insure", "declining"}}};
    return verbs[static_cast<std::size_t>(action)];
}

std::string value_label(Card card) { return std::string(label(static_cast<Rank>(card.points()))); }

}  // namespace

std::vector<Grade> grade_round(Solver& solver, const State& before, std::span<const Event> events) {
    solver.trim();
    std::vector<Grade> grades;
    Replay replay(before);
    for (const Event& event : events) {
        const auto action = action_of(event);
        const PlayerView view = action ? player_view(replay.state()) : PlayerView{};
        if (replay.step(event) || (action && !is_solvable(view))) break;
        if (action)
            grades.push_back({event.seq, event.round, view.stake, view.hand(), view.dealer, *action,
                              solver.values(view), event.box});
    }
    return grades;
}

std::string grade_text(const Grade& grade) {
    const bool as_pair = grade.chosen == Action::split || grade.values.best() == Action::split;
    const std::string hand =
        as_pair ? fmt::format("a pair of {}s", value_label(grade.hand[0])) : total_text(grade.hand.total());
    const std::string against =
        grade.opponent.size() == 1 ? value_label(grade.opponent[0]) : total_text(grade.opponent.total());
    const std::string choice = fmt::format("{}{} {} against {}", grade.box ? fmt::format("box {} ", *grade.box) : "",
                                           verb(grade.chosen).past, hand, against);
    if (!grade.is_mistake()) return choice + "; that was best";
    const std::string cost =
        grade.cost() < 0.005 ? fmt::format("{:.4f}", grade.cost()) : fmt::format("{:.2f}", grade.cost());
    return fmt::format("{}; {} was worth {} more", choice, verb(grade.values.best()).doing, cost);
}

void Account::add_round(const Table& settled, std::span<const Grade> grades, double round_value,
                        std::optional<BoxNumber> only) {
    staked += only ? settled.box(*only).stake : settled.total_stake();
    net += only ? settled.box(*only).net() : settled.net();
    edge = in_chips(staked) * round_value;
    for (const Grade& grade : grades) mistakes -= grade.cost();
}

}  // namespace blackjack
