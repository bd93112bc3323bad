// Grading that reads through a whole game in the background.
#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/grading/grade.hpp"
#include "inspector/model/jobs/worker.hpp"
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

/// Grades every round, for the result without luck, up to the first that is damaged.
class GradeSweep {
public:
    GradeSweep(GameFile file, const Game& game, Wake wake);

    void extend_to(const Game& game);
    RoundNumber rounds_graded() const;
    /// The rules' edge plus mistakes after this many rounds, in chips, if the sweep has got that far.
    std::optional<double> without_luck(RoundNumber rounds) const;
    bool busy() const { return worker_.busy(); }

private:
    void grade_up_to(const Game& game);

    GameFile file_;
    Shared<std::vector<float>> results_;
    Account account_;  // the rest is the worker's alone
    Seq graded_ = 1;
    std::optional<double> round_value_;
    std::unique_ptr<Solver> solver_;
    Worker worker_;
};

/// Looks for the first mistake after an event, among the rounds that can be graded.
class MistakeHunt {
public:
    MistakeHunt(const GameFile& file, const Game& game, Seq after, Wake wake);

    bool busy() const { return worker_.busy(); }
    std::optional<Seq> found() const { return found_.copy(); }

private:
    Shared<std::optional<Seq>> found_;
    Worker worker_;
};

}  // namespace blackjack::inspector
