#include "tools/play/coach.hpp"

#include <utility>

#include "engine/analysis/odds/odds.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"

namespace blackjack {

Coach::Coach(State state, std::optional<BoxNumber> own_box, Manner manner)
    : state_(std::move(state)), own_box_(own_box), manner_(manner), solver_(make_solver(state_.rules())) {}

std::optional<Grade> Coach::follow(const Event& event) {
    if (event.seq <= state_.seq) return std::nullopt;
    std::optional<Grade> grade;
    if (action_of(event) && (!own_box_ || event.box.value_or(1) == own_box_)) {
        solver_->trim();
        grade = grade_choice(*solver_, player_view(state_), event);
        scorecard_.add(*grade);
    }
    apply(state_, event);
    return manner_ == Manner::outspoken ? grade : std::nullopt;
}

}  // namespace blackjack
