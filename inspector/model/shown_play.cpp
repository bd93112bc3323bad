#include "model/shown_play.hpp"

#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

std::optional<ChartCell> cell_to_play(const PlayerView& view) {
    return view.legal.empty() || view.legal.contains(Action::decline) ? std::nullopt : std::optional(cell_of(view));
}

ShownChart chart_of(const Plan& plan, const Yardstick& yardstick, const Rules& rules, int count, bool names_count) {
    const std::string title = yardstick.kind() == Yardstick::Kind::own ? yardstick_text(yardstick) : "Basic strategy";
    if (!plan.counting) return {title, plan.chart};
    return {title + (names_count ? " at " + count_text(count, plan.counting->true_count) : " at this count"),
            plan.chart_at(count, rules)};
}

std::string up_or_down_text(Money net) {
    if (net == Money{}) return "You are even";
    const Money size = std::max(net, -net);
    return fmt::format("You are {} {} {}", net > Money{} ? "up" : "down", money_text(size),
                       size == one_chip ? "chip" : "chips");
}

}  // namespace

std::optional<ShownChart> show_chart(const Play& play, const Yardstick& yardstick, bool shows_count) {
    const auto plan = play.plan();
    if (!plan) return std::nullopt;
    const PlayerView view = player_view(play.game().state());
    ShownChart shown = chart_of(*plan, yardstick, view.rules, plan->count(view), shows_count);
    shown.current = cell_to_play(view);
    return shown;
}

ShownChart show_chart(const Practice& practice) {
    const DrillQuestion* const question = practice.question();
    const int count = question != nullptr && question->fact.index ? question->count->count : 0;
    ShownChart shown = chart_of(practice.plan(), practice.request().yardstick, practice.request().rules, count, true);
    if (question != nullptr && practice.verdict()) shown.current = cell_to_play(question->view);
    return shown;
}

std::string chips_in_hand_text(const Play& play) {
    const auto balance = play.game().state().balance;
    return balance ? "Balance " + money_text(*balance) : up_or_down_text(play.game().tally().players_net(play.setup()));
}

ShownSummary show_summary(const Play& play, const OpenGame& open_game) {
    const Recorder& game = play.game();
    const Tally& tally = game.tally();
    ShownSummary shown{
        fmt::format("{} after {}", up_or_down_text(tally.players_net(play.setup())), count_of(tally.rounds(), "round")),
        {(play.setup().own_box ? tally_text(tally, play.setup()) : tally_text(tally, Rules{})) + "."}};
    if (const GradeSweep* const sweep = open_game.sweep(); sweep != nullptr && !sweep->busy()) {
        const Scorecard scorecard = sweep->scorecard();
        const Marks& marks = scorecard.marks();
        if (marks.decisions() > 0) shown.lines.push_back(right_share_text(marks, open_game.yardstick()) + ".");
        if (marks.bets > 0) shown.lines.push_back(right_bets_text(marks) + ".");
        if (marks.mistake_count() > 0)
            shown.lines.push_back(fmt::format("{}. The worst: {}.", mistakes_text(marks),
                                              grade_text_in_chips(scorecard.costliest().front())));
    }
    if (const auto ending = game.ending()) shown.lines.push_back(capitalised(message(*ending)) + ".");
    if (game.awaits() == Awaited::action)
        shown.lines.push_back(fmt::format("Round {} is not finished. It waits until you resume.", game.state().round));
    shown.lines.push_back(fmt::format("It is all saved as game {} in {}.", number(game.game()),
                                      display_name(open_game.file().path().filename())));
    return shown;
}

ShownSummary show_summary(const Practice& practice) {
    const Drill& drill = practice.drill();
    const Day today = local_day(now());
    ShownSummary shown{drill.score().asked == 0 ? "No question was answered" : score_sentence(drill.score())};
    if (std::string due = next_due_sentence(drill, today); !due.empty()) shown.lines.push_back(std::move(due));
    for (const auto& [topic, mastery] : drill.progress().by_topic(drill.facts(), today)) {
        if (mastery.known + mastery.due + mastery.unseen > 0)
            shown.lines.push_back(fmt::format("{}: {} known, {} due, {} not yet seen.",
                                              capitalised(std::string(name(topic))), mastery.known, mastery.due,
                                              mastery.unseen));
    }
    return shown;
}

std::optional<ShownTable> show_table(const Practice& practice) {
    const DrillQuestion& question = *practice.question();
    Rules rules = practice.request().rules;
    rules.betting = false;  // nothing is at stake
    if (question.kind == DrillQuestion::Kind::running_count) return show_table(rules, question.round.table);
    if (question.kind != DrillQuestion::Kind::action) return std::nullopt;
    return show_table(rules, {.boxes = {{.hands = question.view.hands}},
                              .dealer = question.view.dealer,
                              .hole_hidden = rules.hole_card && rules.opponent == Opponent::dealer});
}

}  // namespace blackjack::inspector
