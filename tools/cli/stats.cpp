#include <cmath>

#include <blackjack/review.hpp>

#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

Json figures_json(const Figures& figures) {
    return Json::object({{"rounds", figures.rounds},
                         {"stacked_rounds", figures.stacked_rounds},
                         {"staked", figures.staked},
                         {"net", figures.net},
                         {"expected", in_hundredths(figures.expected())},
                         {"decisions", figures.decisions},
                         {"mistake_count", figures.mistake_count},
                         {"luck_sd", figures.luck.in_deviations()},
                         {"accuracy", figures.accuracy()}});
}

Json finding_json(const Finding& finding) {
    return Json::object(
        {{"test", finding.test}, {"p", finding.p}, {"message", finding.what.sentence}, {"game", finding.game}});
}

Json test_json(const TestResult& result) {
    return Json::object({{"test", result.test}, {"answer", result.answer}, {"p", result.p}});
}

void print_json(bool ok, const Stats& stats, const Yardstick& yardstick) {
    LongList games;
    for (const GameStats& game : stats.games) {
        Json object =
            Json::object({{"game", game.game}, {"label", unless_empty(game.label)}, {"own_box", game.own_box}})
                .merge(figures_json(game.figures));
        games.add(
            object.add({{"repeats_seed", only_if(game.repeats_a_seed)}}).merge(damage_json(damage_text(game.damage))));
    }
    const Conclusion& all = stats.conclusion;
    Json report = Json::object({{"ok", ok},
                                {"findings", Json::list(all.findings, finding_json)},
                                {"tests", Json::list(all.tests, test_json)}});
    report.add({{"caveat", caveat_on(all)}, {"against", yardstick.name()}, {"total", figures_json(all.figures)}});
    games.print_in(report, "games");
}

std::string table_row(const std::array<std::string, 7>& cells) {
    return fmt::format("{:>7} {:>10} {:>13} {:>13} {:>13} {:>8} {:>9}", cells[0], cells[1], cells[2], cells[3],
                       cells[4], cells[5], cells[6]);
}

std::string figures_row(std::string title, const Figures& figures) {
    const Money expected{std::llround(figures.expected() * static_cast<double>(one_chip.hundredths))};
    return table_row({std::move(title), with_commas(figures.rounds), money_text(figures.staked),
                      signed_money_text(figures.net), signed_money_text(expected), luck_text(figures),
                      accuracy_text(figures.accuracy())});
}

void print_figures(const Stats& stats, const Yardstick& yardstick) {
    say("{}", paint(Ink::faint, table_row({"game", "rounds", "staked", "result", "expected", "luck", "accuracy"})));
    for (const GameStats& game : stats.games)
        say("{}{}{}{}", figures_row(std::to_string(number(game.game)), game.figures),
            game.label.empty() ? "" : "  " + printable(game.label),
            game.own_box ? fmt::format("  (box {} alone)", *game.own_box) : "",
            !game.damage ? "" : paint(Ink::bad, "  damaged"));
    if (stats.games.size() > 1) say("{}", paint(Ink::bold, figures_row("all", stats.conclusion.figures)));
    say("{}", paint(Ink::faint,
                    "Amounts are chips. Luck is the result less what was expected, in standard deviations.\n"
                    "Accuracy is the share of decisions that were right by " +
                        yardstick_text(yardstick) + "."));
}

void print_tests(const Stats& stats) {
    const Conclusion& conclusion = stats.conclusion;
    say("");
    for (const TestResult& result : conclusion.tests)
        say("{:<10} {:<38} {}", name(result.test), question_of(result.test),
            paint(result.answer == Answer::finding ? Ink::bad : Ink::plain, answer_text(result.answer)));
    for (const Finding& finding : conclusion.findings) {
        say("\n{}\n  {}\n  {}", paint(Ink::bold, fmt::format("{}: {}", subject_of(finding.game), name(finding.test))),
            finding.what.sentence, rarity_sentence(finding.p));
    }
    say("");
    for (const std::string& omission : stats.omissions()) say("{}", paint(Ink::note, omission));
    say("{}", caveat_on(conclusion));
}

}  // namespace

Status run_stats(const Flags& flags) {
    finish_even_if_output_closes();
    const GameFile file = flags.chosen_file();
    note_if_unsealed(file.game(flags.game));  // this also refuses a file with no games
    const Yardstick yardstick = flags.chosen_yardstick();
    const Stats stats = gather_stats(file, file.games(flags.game), yardstick, watch());

    DamageNotes damage;
    for (const GameStats& game : stats.games) damage.note(game.damage);
    if (!flags.game) damage.note(file.faults());  // a missing game may be a lost one
    const bool ok = stats.conclusion.findings.empty() && !damage.any();
    if (flags.json) {
        print_json(ok, stats, yardstick);
    } else {
        print_figures(stats, yardstick);
        print_tests(stats);
    }
    return ok ? Status::fine : Status::fault;
}

}  // namespace blackjack
