// Grades a game's decisions as they are shown, and keeps the score.
#pragma once

#include <optional>

#include "engine/analysis/grading/scorecard.hpp"

namespace blackjack {

class Coach {
public:
    /// A quiet one has no word until the end.
    enum class Manner : std::uint8_t { quiet, outspoken };

    /// It takes up the game from this state. With `own_box`, the other boxes' play is not its business.
    Coach(State state, std::optional<BoxNumber> own_box, Yardstick yardstick, Manner manner);

    /// Give it every event in turn. It gives the grade that it has to say, if any.
    std::optional<Grade> follow(const Event& event);

    const Yardstick& yardstick() const { return grader_.yardstick(); }
    const Scorecard& scorecard() const { return scorecard_; }
    /// Whether decisions may have been made before it came.
    bool came_late() const { return came_late_; }

private:
    State state_;
    std::optional<BoxNumber> own_box_;
    Manner manner_;
    bool came_late_ = state_.round > 0;
    RoundGrader grader_;
    Scorecard scorecard_;
};

}  // namespace blackjack
