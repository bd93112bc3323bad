#include "tools/json/review_reports.hpp"

#include "engine/text/time.hpp"
#include "tools/json/long_list.hpp"
#include "tools/json/values_json.hpp"

namespace blackjack {
namespace {

Json sums_json(std::int64_t rounds, const Marks& marks, const Account& account) {
    Json object{{"rounds", rounds}, {"decisions", marks.decisions()}, {"mistake_count", marks.mistake_count()}};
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

std::string review_json(GameId game, const Review& review, std::span<const Grade> listed) {
    Json object{{"game", number(game)}};
    object.update(sums_json(review.rounds, review.scorecard.marks(), review.account));
    object.update({{"repeated", repeated_json(review.scorecard)}, {"grades", Json::array()}});
    for (const Grade& grade : listed) object["grades"].push_back(grade_json(grade));
    return json_line(object);
}

void print_file_review_json(bool ok, const FileReview& review) {
    const Review& total = review.total;
    Json grades = Json::array();
    for (const Grade& grade : total.scorecard.costliest()) {
        grades.push_back({{"game", grade.game}});
        grades.back().update(grade_json(grade));
    }
    LongList games;
    for (const ReviewedGame& game : review.games) games.add(json_line(game_json(game)));
    games.print_in(json_line({{"ok", ok},
                              {"total", sums_json(total.rounds, total.scorecard.marks(), total.account)},
                              {"repeated", repeated_json(total.scorecard)},
                              {"grades", grades},
                              {"games", Json::array()}}));
}

}  // namespace blackjack
