#include "tools/play/coach.hpp"

#include <utility>

#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"

namespace blackjack {

Coach::Coach(State state, std::optional<BoxNumber> own_box, Yardstick yardstick, Manner manner)
    : state_(std::move(state)), own_box_(own_box), manner_(manner), grader_(std::move(yardstick)) {}

std::optional<Grade> Coach::follow(const Event& event) {
    if (event.seq <= state_.seq) return std::nullopt;
    std::optional<Grade> grade;
    if (action_of(event) && (!own_box_ || event.box.value_or(1) == own_box_)) {
        grade = grader_.grade(player_view(state_), event);
        scorecard_.add(*grade);
    }
    apply(state_, event);
    return grade && manner_ == Manner::outspoken ? std::optional(grader_.explained(*grade)) : std::nullopt;
}

}  // namespace blackjack
