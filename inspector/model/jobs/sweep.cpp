#include "inspector/model/jobs/sweep.hpp"

namespace blackjack::inspector {

GradeSweep::GradeSweep(GameFile file, const Game& game, Yardstick yardstick, Wake wake)
    : file_(std::move(file)), grader_(std::move(yardstick)), worker_(std::move(wake)) {
    scorecard_.with([](Scorecard& scorecard) { scorecard = Scorecard(most_mistakes_listed); });
    extend_to(game);
}

void GradeSweep::extend_to(const Game& game) {
    worker_.post_instead([this, game] { grade_up_to(game); });
}

void GradeSweep::grade_up_to(const Game& game) {
    if (!round_value_) round_value_ = grader_.yardstick().value_of_round(game.setup().rules);
    RoundReader rounds = file_.reopened().same_game(game).rounds_from_shoe_of(graded_);
    for (const CheckedRound* checked = rounds.next(); checked != nullptr && worker_.keep_going();
         checked = rounds.next()) {
        if (!checked->shoe_is_sound()) return;
        const Round& round = checked->sound();
        if (!round.finished() || round.number <= rounds_graded()) continue;
        graded_ = round.after.seq;
        const std::vector<Grade> grades = grader_.grades(round.before, round.events());
        account_.add_round(round.after.table, grades, *round_value_);
        scorecard_.with([&](Scorecard& scorecard) {
            for (const Grade& grade : grades) scorecard.add(grade);
        });
        results_.with([&](std::vector<float>& results) {
            results.push_back(static_cast<float>(account_.edge + account_.mistakes));
        });
    }
}

RoundNumber GradeSweep::rounds_graded() const {
    return results_.with([](const std::vector<float>& results) { return std::ssize(results); });
}

std::optional<double> GradeSweep::without_luck(RoundNumber rounds) const {
    return results_.with([&](const std::vector<float>& results) -> std::optional<double> {
        if (rounds > std::ssize(results)) return std::nullopt;
        return rounds < 1 ? 0 : results[static_cast<std::size_t>(rounds - 1)];
    });
}

}  // namespace blackjack::inspector
