#include <blackjack/review.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <blackjack/narration.hpp>
#include <blackjack/system.hpp>

namespace blackjack {
namespace {

class Reviewer {
public:
    explicit Reviewer(const ReviewOptions& options) : options_(options), grader_(options.yardstick) {}

    RoundGrader& grader() { return grader_; }

    Review blank() const { return {.scorecard = Scorecard(options_.most_listed)}; }

    std::vector<Grade> add(GameId game, const Round& round, Review& review) {
        const auto box = options_.box;
        const Table& table = round.after.table;
        if (box && (box > table.box_count() || !table.box(*box).is_staked())) return {};
        std::vector<Grade> grades = grader_.grades(round.before, round.events());
        if (box) std::erase_if(grades, [&](const Grade& grade) { return grade.box.value_or(1) != *box; });
        ++review.rounds;
        for (Grade& grade : grades) {
            grade.game = number(game);
            review.scorecard.add(grade);
        }
        review.account.add_round(table, grades, value_of_round(round.before.rules()), box);
        return grades;
    }

    Review review(const Game& game, const std::function<void(RoundNumber)>& progress) {
        Review review = blank();
        for (RoundReader rounds = game.rounds(); const CheckedRound* checked = rounds.next();) {
            const Round& round = checked->sound_with_its_shoe();
            if (round.finished()) add(game.id(), round, review);
            progress(round.number);
        }
        return review;
    }

private:
    /// It takes longer than grading a short game, so it is worked out once for each set of rules.
    double value_of_round(const Rules& rules) {
        const auto known = std::ranges::find(round_values_, rules, &std::pair<Rules, double>::first);
        return (known == round_values_.end()
                    ? round_values_.emplace_back(rules, options_.yardstick.value_of_round(rules))
                    : *known)
            .second;
    }

    ReviewOptions options_;
    RoundGrader grader_;
    std::vector<std::pair<Rules, double>> round_values_;
};

}  // namespace

Review review_game(const Game& game, const ReviewOptions& options, const std::function<void(RoundNumber)>& progress) {
    Reviewer reviewer(options);
    Review review = reviewer.review(game, progress);
    review.scorecard.explain(reviewer.grader());
    return review;
}

RoundReview review_round(const Game& game, const ReviewOptions& options, RoundNumber number) {
    const CheckedRound checked = game.round(number);
    const Round& round = checked.sound_with_its_shoe();
    if (!round.finished()) throw KnownError(Cause::round_is_open, fmt::format("round {} is open", number));
    Reviewer reviewer(options);
    RoundReview reviewed{reviewer.blank()};
    for (const Grade& grade : reviewer.add(game.id(), round, reviewed.review))
        reviewed.grades.push_back(reviewer.grader().explained(grade));
    reviewed.review.scorecard.explain(reviewer.grader());
    return reviewed;
}

FileReview review_file(const GameFile& file, const ReviewOptions& options,
                       const std::function<void(double)>& progress) {
    Reviewer reviewer(options);
    FileReview all{{}, reviewer.blank()};
    const std::vector<GameId> games = file.games();
    for (const GameId id : games) {
        const Game game = file.game(id);
        try {
            const Review review = reviewer.review(game, [&](RoundNumber round) {
                const double share_of_game = static_cast<double>(round) / static_cast<double>(game.last_round() + 1);
                progress((static_cast<double>(all.games.size()) + share_of_game) / static_cast<double>(games.size()));
            });
            all.games.push_back({id, "", game.started(), kind_of_game_text(game.setup()), game.setup().started_by,
                                 review.rounds, review.scorecard.marks(), review.account});
            all.total.rounds += review.rounds;
            all.total.scorecard += review.scorecard;
            all.total.account += review.account;
        } catch (const Damage& damage) {
            all.games.push_back({id, damage.what()});
        }
    }
    all.total.scorecard.explain(reviewer.grader());
    return all;
}

}  // namespace blackjack
