// Grading that reads through a whole game in the background.
#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/grading/scorecard.hpp"
#include "inspector/model/job.hpp"
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

/// Grades every round, for the result without luck and the scorecard, up to the first that is damaged.
class GradeSweep {
public:
    static constexpr std::int64_t most_mistakes_listed = 500;

    GradeSweep(GameFile file, const Game& game, Yardstick yardstick, Wake wake);

    void extend_to(const Game& game);
    RoundNumber rounds_graded() const;
    /// The rules' edge plus mistakes after this many rounds, in chips, if the sweep has got that far.
    std::optional<double> without_luck(RoundNumber rounds) const;
    Scorecard scorecard() const { return scorecard_.copy(); }
    bool busy() const { return worker_.busy(); }
    std::optional<std::string> failure() const { return worker_.failure(); }

private:
    void grade_up_to(const Game& game);

    GameFile file_;
    Shared<std::vector<float>> results_;
    Shared<Scorecard> scorecard_;
    Account account_;  // the rest is the worker's alone
    Seq graded_ = 1;
    std::optional<double> round_value_;
    RoundGrader grader_;
    Worker worker_;
};

}  // namespace blackjack::inspector
