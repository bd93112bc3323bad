#include "tools/cli/reports.hpp"

#include <blackjack/text.hpp>
#include "tools/cli/output.hpp"

namespace blackjack {
namespace {

Json sums_json(std::int64_t rounds, const Marks& marks, const Account& account) {
    Json object{{"rounds", rounds}, {"decisions", marks.decisions()}, {"mistake_count", marks.mistake_count()}};
    object["exception_count"] = marks.exceptions;
    for (const Severity severity : worst_first)
        object["by_severity"][std::string(name(severity))] = marks.count(severity);
    if (const auto accuracy = marks.accuracy()) object["accuracy"] = *accuracy;
    object.update({{"staked", account.staked.hundredths},
                   {"net", account.net.hundredths},
                   {"edge", in_hundredths(account.edge)},
                   {"mistakes", in_hundredths(account.mistakes)},
                   {"luck", in_hundredths(account.luck())}});
    return object;
}

Json repeated_json(const Scorecard& scorecard) {
    Json repeated = Json::array();
    for (const Habit& habit : scorecard.habits())
        repeated.push_back({{"position", situation_text(habit.situation)},
                            {"chosen", name(habit.chosen)},
                            {"mistake_count", habit.times},
                            {"decisions", habit.decisions},
                            {"cost", in_hundredths(habit.cost)},
                            {"severity", name(habit.severity())},
                            {"message", habit_text(habit)}});
    return repeated;
}

Json grades_json(std::span<const Grade> grades, bool names_games) {
    Json listed = Json::array();
    for (const Grade& grade : grades) {
        listed.push_back(names_games ? Json{{"game", grade.game}} : Json::object());
        listed.back().update(grade_json(grade));
    }
    return listed;
}

Json game_json(const ReviewedGame& game) {
    Json object{{"game", number(game.game)}};
    if (game.damage.empty()) {
        object.update({{"at", time_text(game.started)}, {"started_by", name(game.started_by)}});
        object.update(sums_json(game.rounds, game.marks, game.account));
    } else {
        object.update({{"damaged", true}, {"message", game.damage}});
    }
    return object;
}

}  // namespace

std::string review_json(GameId game, const Review& review, std::span<const Grade> listed, const Yardstick& yardstick) {
    Json object{{"game", number(game)}};
    object.update(sums_json(review.rounds, review.scorecard.marks(), review.account));
    object.update({{"against", yardstick.name()},
                   {"repeated", repeated_json(review.scorecard)},
                   {"grades", grades_json(listed, false)},
                   {"exceptions", grades_json(review.scorecard.exceptions(), false)}});
    return json_line(object);
}

void print_file_review_json(bool ok, const FileReview& review, const Yardstick& yardstick) {
    const Review& total = review.total;
    LongList games;
    for (const ReviewedGame& game : review.games) games.add(json_line(game_json(game)));
    games.print_in(json_line({{"ok", ok},
                              {"against", yardstick.name()},
                              {"total", sums_json(total.rounds, total.scorecard.marks(), total.account)},
                              {"repeated", repeated_json(total.scorecard)},
                              {"grades", grades_json(total.scorecard.costliest(), true)},
                              {"exceptions", grades_json(total.scorecard.exceptions(), true)},
                              {"games", Json::array()}}));
}

}  // namespace blackjack
