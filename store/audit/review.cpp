#include "store/audit/review.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/analysis/odds/odds.hpp"
#include "store/system/errors.hpp"

namespace blackjack {
namespace {

class Reviewer {
public:
    Reviewer(const Rules& rules, std::optional<BoxNumber> box)
        : box_(box), round_value_(round_value(rules)), solver_(make_solver(rules)) {}

    std::vector<Grade> add(const Round& round, Review& review) {
        if (box_ && !round.after.table.box(*box_).is_staked()) return {};
        std::vector<Grade> grades = grade_round(*solver_, round.before, round.events());
        if (box_) std::erase_if(grades, [&](const Grade& grade) { return grade.box.value_or(1) != *box_; });
        ++review.rounds;
        review.decisions += std::ssize(grades);
        review.mistake_count += std::ranges::count_if(grades, &Grade::is_mistake);
        review.account.add_round(round.after.table, grades, round_value_, box_);
        return grades;
    }

private:
    std::optional<BoxNumber> box_;
    double round_value_;
    std::unique_ptr<Solver> solver_;
};

}  // namespace

Review review_game(const Game& game, std::optional<BoxNumber> box, std::int64_t top,
                   const std::function<void(RoundNumber)>& progress) {
    Reviewer reviewer(game.setup().rules, box);
    Review review;
    for (RoundReader rounds = game.rounds(); const CheckedRound* checked = rounds.next();) {
        const Round& round = checked->sound_with_its_shoe();
        if (!round.finished()) continue;
        for (const Grade& grade : reviewer.add(round, review)) {
            if (!grade.is_mistake()) continue;
            review.listed.insert(std::ranges::upper_bound(review.listed, grade.cost(), std::greater(), &Grade::cost),
                                 grade);
            if (std::ssize(review.listed) > top) review.listed.pop_back();
        }
        progress(round.number);
    }
    return review;
}

Review review_round(const Game& game, std::optional<BoxNumber> box, RoundNumber number) {
    const CheckedRound checked = game.round(number);
    const Round& round = checked.sound_with_its_shoe();
    if (!round.finished()) throw KnownError(Cause::round_is_open, fmt::format("round {} is open", number));
    Review review;
    review.listed = Reviewer(game.setup().rules, box).add(round, review);
    return review;
}

}  // namespace blackjack
