#include <blackjack/review.hpp>

#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

Json sums_json(std::int64_t rounds, const Marks& marks, const Account& account) {
    Json by_severity = Json::object();
    for (const Severity severity : worst_first) by_severity.add({{name(severity), marks.count(severity)}});
    return Json::object({{"rounds", rounds},
                         {"decisions", marks.decisions()},
                         {"mistake_count", marks.mistake_count()},
                         {"exception_count", marks.exceptions},
                         {"by_severity", by_severity},
                         {"accuracy", marks.accuracy()},
                         {"bet_count", only_if(marks.bets > 0, marks.bets)},
                         {"right_bet_count", only_if(marks.bets > 0, marks.right_bets)},
                         {"staked", account.staked},
                         {"net", account.net},
                         {"edge", in_hundredths(account.edge)},
                         {"mistakes", in_hundredths(account.mistakes)},
                         {"luck", in_hundredths(account.luck())}});
}

Json habit_json(const Habit& habit) {
    return Json::object({{"position", situation_text(habit.situation)},
                         {"chosen", habit.chosen},
                         {"mistake_count", habit.times},
                         {"decisions", habit.decisions},
                         {"cost", in_hundredths(habit.cost)},
                         {"severity", habit.severity()},
                         {"message", habit_text(habit)}});
}

Json lists_json(const Scorecard& scorecard, std::span<const Grade> listed, bool names_games) {
    const auto each = [&](const Grade& grade) {
        return Json::object({{"game", only_if(names_games, grade.game)}}).merge(grade_json(grade));
    };
    return Json::object({{"repeated", Json::list(scorecard.habits(), habit_json)},
                         {"grades", Json::list(listed, each)},
                         {"exceptions", Json::list(scorecard.exceptions(), each)}});
}

void print_json(bool ok, const FileReview& all, const Yardstick& yardstick) {
    LongList games;
    for (const ReviewedGame& game : all.games) {
        Json object = Json::object({{"game", game.game}}).merge(damage_json(damage_text(game.damage)));
        if (!game.damage)
            object.add({{"at", game.started}, {"started_by", game.started_by}, {"label", unless_empty(game.label)}})
                .add({{"own_box", game.own_box}, {"repeats_seed", only_if(game.is_a_copy)}})
                .merge(sums_json(game.rounds, game.marks, game.account));
        games.add(object);
    }
    const Scorecard& scorecard = all.total.scorecard;
    const Json total = sums_json(all.total.rounds, scorecard.marks(), all.total.account);
    Json report = Json::object({{"ok", ok}, {"against", yardstick.name()}, {"total", total}});
    games.print_in(report.merge(lists_json(scorecard, scorecard.costliest(), true)), "games");
}

void print_title(std::string_view title) { say("\n{}", paint(Ink::bold, title)); }

void print_counts(const Review& review, const Yardstick& yardstick) {
    const Marks& marks = review.scorecard.marks();
    say("{}, {}, {}", count_of(review.rounds, "round"), count_of(marks.decisions(), "decision"),
        count_of(marks.mistake_count(), "mistake"));
    print_accuracy(marks, yardstick);
}

void print_grade(const Grade& grade, bool names_game) {
    say("  {} {}round {}: {}", painted_mark(grade.severity()), names_game ? fmt::format("game {}, ", grade.game) : "",
        grade.round, grade_text(grade));
    print_note(grade);
}

void print_mistakes(const Scorecard& scorecard, bool names_games) {
    const std::vector<Habit> habits = scorecard.habits();
    if (!habits.empty()) print_title("Repeated mistakes, with their cost in chips");
    for (const Habit& habit : habits) say("  {} {}", painted_mark(habit.severity()), habit_text(habit));
    if (!scorecard.costliest().empty()) print_title("Costliest mistakes, in chips");
    for (const Grade& grade : scorecard.costliest()) print_grade(grade, names_games);
    if (const std::int64_t exceptions = scorecard.marks().exceptions)
        print_title(fmt::format("Not mistakes: in {}, another play was best for the cards seen",
                                count_of(exceptions, "decision")));
    for (const Grade& grade : scorecard.exceptions()) print_grade(grade, names_games);
}

void print_decisions(std::span<const Grade> grades) {
    if (!grades.empty()) print_title("Each decision, and what each action wins on average, in chips");
    for (const Grade& grade : grades) {
        print_grade(grade, false);
        print_values(grade.values, grade.advised, grade.stake);
    }
}

void print_account(const Account& account, const Yardstick& yardstick, bool has_betting) {
    print_title(has_betting ? "The result in chips" : "The result, with a win as 1");
    say("  {:<16}{:>12}", yardstick.kind() == Yardstick::Kind::own ? "the chart's edge" : "the rules' edge",
        signed_text(account.edge, 2));
    say("  mistakes        {:>12}", signed_text(account.mistakes, 2));
    say("  luck            {:>12}", signed_text(account.luck(), 2));
    say("  {}", paint(Ink::bold, fmt::format("in all          {:>12}", signed_text(in_chips(account.net), 2))));
}

RoundReview review_chosen_rounds(const Game& game, const Yardstick& yardstick, const ReviewFlags& flags) {
    const ReviewOptions wanted{flags.chosen_box(game.setup().rules), flags.top, yardstick};
    if (flags.round) return review_round(game, wanted, *flags.round);
    const Review review = review_game(game, wanted, watch(game.last_round()));
    return {review, {review.scorecard.costliest()}};
}

Status review_one_game(const ReviewFlags& flags) {
    const Game game = flags.chosen_file().game(flags.game);
    const Yardstick yardstick = flags.chosen_yardstick();
    const auto [review, grades] = review_chosen_rounds(game, yardstick, flags);
    note_if_unsealed(game);
    if (flags.json) {
        Json report = Json::object({{"game", game.id()}, {"own_box", game.setup().own_box}})
                          .merge(sums_json(review.rounds, review.scorecard.marks(), review.account));
        report.add({{"against", yardstick.name()}, {"bet_grade", grades.bet ? grade_json(*grades.bet) : Json()}});
        say(report.merge(lists_json(review.scorecard, grades.decisions, false)));
        return Status::fine;
    }
    const auto box = flags.box ? flags.box : game.setup().own_box;
    say("{}{}", game_heading(game.id(), game.setup()), box ? fmt::format("; box {} alone", *box) : "");
    print_counts(review, yardstick);
    if (flags.round) {
        if (grades.bet) say("  {}", grade_line(*grades.bet));
        print_decisions(grades.decisions);
    } else {
        print_mistakes(review.scorecard, false);
    }
    print_account(review.account, yardstick, game.setup().rules.betting);
    return Status::fine;
}

std::string table_row(const std::array<std::string, 9>& cells) {
    return fmt::format("{:>5}  {:<21} {:>9} {:>8} {:>6} {:>6} {:>6} {:>9}  {}", cells[0], cells[1], cells[2], cells[3],
                       cells[4], cells[5], cells[6], cells[7], cells[8]);
}

void print_games(const std::vector<ReviewedGame>& games, Zone zone) {
    say("{}", paint(Ink::faint, table_row({"game", "started", "decisions", "accuracy", "big", "medium", "small", "cost",
                                           "played"})));
    for (const ReviewedGame& game : games) {
        if (game.damage) {
            say("{:>5}  {}", number(game.game), paint(Ink::bad, "damaged, and left out"));
            continue;
        }
        const Marks& marks = game.marks;
        say("{}", table_row({std::to_string(number(game.game)), minute_text(game.started, zone),
                             with_commas(marks.decisions()), accuracy_text(marks.accuracy()),
                             with_commas(marks.count(Severity::gross)), with_commas(marks.count(Severity::real)),
                             with_commas(marks.count(Severity::slight)), cost_text(marks.cost),
                             fmt::format("{}, by {}{}{}", game.kind, name(game.started_by), label_suffix(game.label),
                                         game.is_a_copy ? "; a copy, and left out" : "")}));
    }
}

Status review_all_games(const ReviewFlags& flags) {
    flags.require_one_game_for_round();
    const GameFile file = flags.chosen_file();
    note_if_unsealed(file.game(std::nullopt));  // this also refuses a file with no games
    const Yardstick yardstick = flags.chosen_yardstick();
    const FileReview all = review_file(file, {flags.box, flags.top, yardstick}, watch());
    DamageNotes damage;
    for (const ReviewedGame& game : all.games) damage.note(game.damage);
    damage.note(file.faults());
    if (flags.json) {
        print_json(!damage.any(), all, yardstick);
    } else {
        print_games(all.games, flags.zone());
        const auto counted =
            std::ranges::count_if(all.games, [](const ReviewedGame& game) { return !game.damage && !game.is_a_copy; });
        print_title(count_of(counted, "game") + (flags.box ? fmt::format("; box {} alone", *flags.box) : ""));
        print_counts(all.total, yardstick);
        print_mistakes(all.total.scorecard, true);
        print_account(all.total.account, yardstick, true);
    }
    return damage.status();
}

}  // namespace

Status run_review(const ReviewFlags& flags) {
    return flags.all_games ? review_all_games(flags) : review_one_game(flags);
}

}  // namespace blackjack
