#include <algorithm>

#include "blackjack/error.hpp"
#include "engine/analysis/odds/grade.hpp"
#include "engine/analysis/odds/odds.hpp"
#include "engine/text/text.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/opened_record.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

struct Review {
    std::int64_t rounds = 0;
    std::int64_t decisions = 0;
    std::int64_t mistake_count = 0;
    Account account;
    std::vector<Grade> listed;  ///< The costliest mistakes first; for one round, every decision.
};

class Reviewer {
public:
    Reviewer(const Rules& rules, const Options& options)
        : options_(options), round_value_(round_value(rules)), solver_(make_solver(rules)) {}

    void add(const Round& round) {
        round.require_intact();
        const auto grades = grade_round(*solver_, round.before, round.events());
        if (grades.size() != round.action_letters().size()) {
            throw Damage(fmt::format("round {} breaks the rules, so it cannot be graded; `blackjack verify` tells more",
                                     round.number));
        }
        ++review_.rounds;
        review_.decisions += std::ssize(grades);
        review_.mistake_count += std::ranges::count_if(grades, &Grade::is_mistake);
        review_.account.add_round(round.after.table, grades, round_value_);
        for (const Grade& grade : grades) list(grade);
    }

    const Review& review() const { return review_; }

private:
    void list(const Grade& grade) {
        auto& listed = review_.listed;
        if (options_.round) {
            listed.push_back(grade);
        } else if (grade.is_mistake()) {
            listed.insert(std::ranges::upper_bound(listed, grade.cost(), std::greater(), &Grade::cost), grade);
            if (std::ssize(listed) > options_.top) listed.pop_back();
        }
    }

    const Options& options_;
    double round_value_;
    std::unique_ptr<Solver> solver_;
    Review review_;
};

Review review_game(const Database& database, const GameSummary& game, const Options& options) {
    Reviewer reviewer(setup_of(game).rules, options);
    if (options.round) {
        const Round round = read_round(database, game, *options.round);
        if (!round.finished())
            throw Error(fmt::format("round {} is open: finish it with `blackjack play --resume`", round.number));
        reviewer.add(round);
        return reviewer.review();
    }
    Progress progress(game.tally.rounds());
    RoundReader rounds(database.read(game.game));
    while (const Round* round = rounds.next()) {
        if (round->finished()) reviewer.add(*round);
        progress.show(round->number);
    }
    return reviewer.review();
}

/// Amounts are in hundredths of a chip, like every other in our JSON.
JsonObject review_json(GameId game, const Review& review) {
    const auto hundredths = [](double chips) { return chips * static_cast<double>(one_chip.hundredths); };
    std::vector<JsonObject> listed;
    listed.reserve(review.listed.size());
    for (const Grade& grade : review.listed) {
        listed.push_back(JsonObject()
                             .set("round", grade.round)
                             .set("seq", grade.seq)
                             .set("chosen", name(grade.chosen))
                             .append(values_json(grade.values))
                             .set("cost", hundredths(grade.cost()))
                             .set("message", grade_text(grade)));
    }
    const Account& account = review.account;
    JsonObject object =
        JsonObject().set("game", number(game)).set("rounds", review.rounds).set("decisions", review.decisions);
    object.set("mistake_count", review.mistake_count)
        .set("staked", account.staked.hundredths)
        .set("net", account.net.hundredths);
    return object.set("edge", hundredths(account.edge))
        .set("mistakes", hundredths(account.mistakes))
        .set("luck", hundredths(account.luck()))
        .set("grades", listed);
}

void print_review(const GameSummary& game, const Review& review, bool one_round) {
    say("{}", game_heading(game.game, *game.setup));
    say("{}, {}, {}", count_of(review.rounds, "round"), count_of(review.decisions, "decision"),
        count_of(review.mistake_count, "mistake"));
    if (!review.listed.empty())
        say("\n{}", paint(Ink::bold, one_round ? "Decisions, in chips, over the value of each action per unit staked"
                                               : "Costliest mistakes"));
    for (const Grade& grade : review.listed) {
        say("  round {}: {}", grade.round, grade_text(grade));
        if (one_round) print_values(grade.values);
    }
    const Account& account = review.account;
    say("\n{}", paint(Ink::bold, game.setup->rules.betting ? "The result in chips" : "The result, with a win as 1"));
    say("  the rules' edge {:>+12.2f}", account.edge);
    say("  mistakes        {:>+12.2f}", account.mistakes);
    say("  luck            {:>+12.2f}", account.luck());
    say("  {}", paint(Ink::bold, fmt::format("in all          {:>+12.2f}", in_chips(account.net))));
}

}  // namespace

Status run_review(const Options& options) {
    const OpenedRecord record(options);
    const Database& database = record.database();
    const GameSummary game = chosen_game(database, options.game);
    const Review review = review_game(database, game, options);
    if (options.json) {
        say("{}", review_json(game.game, review).text());
    } else {
        print_review(game, review, options.round.has_value());
    }
    return Status::fine;
}

}  // namespace blackjack
