#include "cli/display.hpp"

namespace blackjack {

Coach::Coach(State state, std::optional<BoxNumber> own_box, Yardstick yardstick, Manner manner)
    : state_(std::move(state)), own_box_(own_box), manner_(manner), grader_(std::move(yardstick)) {}

Coach::Remark Coach::follow(const Event& event) {
    if (event.seq <= state_.seq) return {};
    Remark remark{.on_bet = grade_bet(yardstick(), state_, std::span(&event, 1), own_box_)};
    if (remark.on_bet) scorecard_.add(*remark.on_bet);
    if (action_of(event) && (!own_box_ || event.box.value_or(1) == own_box_)) {
        remark.on_choice = grader_.grade(player_view(state_), event);
        scorecard_.add(*remark.on_choice);
    }
    apply(state_, event);
    if (manner_ == Manner::quiet) return {};
    if (remark.on_choice) remark.on_choice = grader_.explained(*remark.on_choice);
    return remark;
}

}  // namespace blackjack
