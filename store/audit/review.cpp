#include <set>

#include <blackjack/narration.hpp>
#include <blackjack/review.hpp>
#include <fmt/format.h>

namespace blackjack {

namespace {

SharedDamage add_rounds(Reviewer& reviewer, const Game& game, const Watch& watch, Review& review) {
    return for_each_finished_round(game, watch, [&](const Round& round) { reviewer.add(game.id(), round, review); });
}

}  // namespace

SharedDamage for_each_finished_round(const Game& game, const Watch& watch,
                                     const std::function<void(const Round&)>& visit) {
    for (RoundReader rounds = game.rounds(watch); const CheckedRound* checked = rounds.next();) {
        if (!checked->shoe_is_sound()) return checked->shoe_damage();
        if (checked->sound().finished()) visit(checked->sound());
    }
    return nullptr;
}

RoundGrades Reviewer::add(GameId game, const Round& round, Review& review) {
    const auto box = options_.box ? options_.box : round.own_box();
    const Table& table = round.after.table;
    const std::vector<Event> events = round.events();
    RoundGrades grades{.bet = grade_bet(options_.yardstick, round.before, events, box)};
    if (grades.bet) review.scorecard.add(*grades.bet);
    if (box && !table.box(*box).is_staked()) return grades;
    grades.decisions = grader_.grades(round.before, events, box);
    ++review.rounds;
    for (Grade& grade : grades.decisions) {
        grade.game = number(game);
        review.scorecard.add(grade);
    }
    review.account.add_round(table, grades.decisions, value_of_round(round.before.rules()), box);
    return grades;
}

/// It takes longer than grading a short game, so it is worked out once for each set of rules.
double Reviewer::value_of_round(const Rules& rules) {
    const auto known = std::ranges::find(round_values_, rules, &std::pair<Rules, double>::first);
    if (known != round_values_.end()) return known->second;
    return round_values_.emplace_back(rules, options_.yardstick.value_of_round(rules)).second;
}

Review review_game(const Game& game, const ReviewOptions& options, const Watch& watch) {
    Reviewer reviewer(options);
    Review review = reviewer.blank();
    if (const SharedDamage damage = add_rounds(reviewer, game, watch, review)) throw Damage(damage_text(damage));
    review.scorecard.explain(reviewer.grader());
    return review;
}

RoundReview review_round(const Game& game, const ReviewOptions& options, RoundNumber number) {
    const CheckedRound checked = game.round(number);
    const Round& round = checked.sound_with_its_shoe();
    if (!round.finished()) throw Error(Cause::round_is_open, fmt::format("round {} is open", number));
    Reviewer reviewer(options);
    RoundReview reviewed{reviewer.blank()};
    reviewed.grades = reviewer.add(game.id(), round, reviewed.review);
    for (Grade& grade : reviewed.grades.decisions) grade = reviewer.grader().explained(grade);
    reviewed.review.scorecard.explain(reviewer.grader());
    return reviewed;
}

FileReview review_file(const GameFile& file, const ReviewOptions& options, const Watch& watch) {
    Reviewer reviewer(options);
    FileReview all{{}, reviewer.blank()};
    const std::vector<GameId> games = file.games();
    std::set<HouseSecret> fair_games;
    for (const GameId id : games) {
        const Game game = file.game(id);
        Review review = reviewer.blank();
        SharedDamage damage;
        try {
            damage = add_rounds(reviewer, game, watch.part(all.games.size(), games.size()), review);
        } catch (const Damage& broken) {
            damage = std::make_shared<const RoundDamage>(RoundDamage{id, std::nullopt, {.detail = broken.what()}});
        }
        if (damage) {
            all.games.push_back({id, damage});
            continue;
        }
        all.games.push_back({id, nullptr, game.started(), kind_of_game_text(game.setup()), game.setup().started_by,
                             review.rounds, review.scorecard.marks(), review.account, game.setup().label,
                             game.setup().own_box});
        const auto& house = game.setup().house;
        all.games.back().is_a_copy = house && !fair_games.insert(house->commitment).second;
        if (all.games.back().is_a_copy) continue;
        all.total.rounds += review.rounds;
        all.total.scorecard += review.scorecard;
        all.total.account += review.account;
    }
    all.total.scorecard.explain(reviewer.grader());
    return all;
}

}  // namespace blackjack
