#include "inspector/model/jobs/sweep.hpp"

#include "engine/analysis/odds/odds.hpp"
#include "store/rounds/round_reader.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack::inspector {

GradeSweep::GradeSweep(Source source, const GameSummary& game, Wake wake)
    : source_(std::move(source)), worker_(std::move(wake)) {
    extend_to(game);
}

void GradeSweep::extend_to(const GameSummary& game) {
    worker_.post_instead([this, game] { grade_up_to(game); });
}

void GradeSweep::grade_up_to(const GameSummary& game) {
    if (!round_value_) {
        round_value_ = round_value(setup_of(game).rules);
        solver_ = make_solver(setup_of(game).rules);
    }
    RoundReader rounds = read_from_shoe(source_.connect(), game, graded_);
    for (const Round* round = rounds.next(); round != nullptr && worker_.keep_going(); round = rounds.next()) {
        if (!round->finished() || round->after.seq <= graded_) continue;
        graded_ = round->after.seq;
        account_.add_round(round->after.table, grade_round(*solver_, round->before, round->events()), *round_value_);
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

MistakeHunt::MistakeHunt(const Source& source, const GameSummary& game, Seq after, Wake wake)
    : worker_(std::move(wake)) {
    worker_.post([this, source, game, after] {
        const auto solver = make_solver(setup_of(game).rules);
        RoundReader rounds = read_from_shoe(source.connect(), game, after);
        for (const Round* round = rounds.next(); round != nullptr && worker_.keep_going(); round = rounds.next()) {
            if (round->after.seq <= after) continue;
            for (const Grade& grade : grade_round(*solver, round->before, round->events())) {
                if (grade.seq <= after || !grade.is_mistake()) continue;
                found_.with([&](std::optional<Seq>& found) { found = grade.seq; });
                return;
            }
        }
    });
}

}  // namespace blackjack::inspector
