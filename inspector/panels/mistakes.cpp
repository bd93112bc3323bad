// Grades in lists, and the game's mistakes with the worst first.
#include <fmt/format.h>

#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

std::string short_cost(double chips) {
    if (chips >= 10'000) return fmt::format("{:.0f}k", chips / 1000);
    return fmt::format("{:.{}f}", std::max(chips, 0.01), chips < 10 ? 2 : 0);
}

void draw_marks(Box& room, const Marks& marks, const Yardstick& yardstick, const std::string& extent) {
    Box top = room.cut_top(px(30));
    const std::string accuracy = accuracy_text(marks.accuracy());
    text_at_left(top, accuracy, fonts().title, colour::text, 8);
    text(top, "accuracy", fonts().small, colour::muted);
    const std::string bets = marks.bets > 0 ? fmt::format(" {}.", right_bets_text(marks)) : "";
    paragraph_at_top(room, fmt::format("{}, in {}.{}", right_share_text(marks, yardstick), extent, bets), fonts().small,
                     colour::muted, 6, px(54));

    Box counts = room.cut_top(px(22), px(8));
    const float width = std::floor((counts.width() - px(8)) / 3);
    for (const Severity severity : worst_first) {
        const std::int64_t count = marks.count(severity);
        chip(counts.cut_left(width, px(4)), fmt::format("{} {}", with_commas(count), size_text(severity)),
             count > 0 ? colour_of(severity) : colour::faint);
    }
}

void draw_mistake(Box row, const Grade& grade) {
    row = row.inset(0, px(3));
    Box top = row.cut_top(row.height() / 2);
    draw_grade(top.cut_right(grade_width(), px(4)), {Mark::mistake, grade.cost(), grade.severity()});
    text(top, capitalised(situation_text(Situation::of(grade))), fonts().small, colour::text);
    text_at_right(row, "round " + with_commas(grade.round), fonts().small, colour::faint, 6);
    text(row, fmt::format("{}, not {}", capitalised(std::string(name(grade.advised))), name(grade.chosen)),
         fonts().small, colour::muted);
}

void draw_worst_habit(Box& room, const Scorecard& scorecard) {
    const std::vector<Habit> habits = scorecard.habits();
    if (habits.empty()) return;
    text(room.cut_top(px(18)), "COSTLIEST HABIT", fonts().caption, colour::muted);
    room.cut_top(paragraph(Box(room).cut_top(px(54)), capitalised(habit_text(habits.front())) + ".", fonts().small,
                           colour_of(habits.front().severity())),
                 px(8));
}

}  // namespace

void draw_grade(Box box, ShownGrade grade) {
    if (grade.mark == Mark::ungraded) text(box, "…", fonts().small, colour::faint, Align::right);
    if (grade.mark == Mark::right) text(box, "✓", fonts().small, faded(colour::good, 170), Align::right);
    if (grade.mark == Mark::mistake)
        text(box, fmt::format("{} {}", mark_of(grade.severity), short_cost(grade.cost)), fonts().caption,
             colour_of(grade.severity), Align::right);
}

std::string grade_tip(ShownGrade grade) {
    if (grade.mark != Mark::mistake) return "";
    return fmt::format("A {}: {} chips given away", severity_text(grade.severity), cost_text(grade.cost));
}

void draw_mistakes(Box room, const OpenGame& open_game, ListView& view, const Press& press, const Act& act) {
    const ShownMistakes shown = show_mistakes(open_game);
    room = room.inset(px(6), 0);
    if (shown.is_hidden) {
        paragraph(room.inset(0, px(6)), "Later rounds are hidden in the player's view. Press V to see all.",
                  fonts().small, colour::faint);
        return;
    }
    if (!shown.scorecard) {
        if (button(room.cut_top(px(30)), "Grade the whole game", ""))
            act([](Workspace& workspace) { workspace.open_game()->grade_whole_game(); });
        return;
    }
    draw_marks(room, shown.scorecard->marks(), open_game.yardstick(), shown.extent);
    const std::vector<Grade>& mistakes = shown.scorecard->costliest();
    if (mistakes.empty()) return;
    key_button(room.cut_top(px(28), px(8)),
               {"Drill these mistakes", "Y", "Be asked each again, now and over the next days", Look::on}, press);
    draw_worst_habit(room, *shown.scorecard);

    const Box heading = room.cut_top(px(18), px(2));
    const bool is_cut_short = std::ssize(mistakes) < shown.scorecard->marks().mistake_count();
    text(heading, is_cut_short ? fmt::format("THE WORST {}", mistakes.size()) : "WORST FIRST", fonts().caption,
         colour::muted);
    text(heading, "cost in chips", fonts().small, colour::faint, Align::right);
    const auto at_cursor = std::ranges::find(mistakes, open_game.cursor().place().seq() + 1, &Grade::seq);
    const auto selected =
        at_cursor == mistakes.end() ? std::nullopt : std::optional<std::size_t>(at_cursor - mistakes.begin());
    const auto draw_row = [&](Box row, std::size_t index) { draw_mistake(row, mistakes[index]); };
    if (const auto clicked = view.draw(room.inset(-px(6), 0), "mistake", {mistakes.size(), px(44), selected, draw_row}))
        act([seq = mistakes[*clicked].seq](Workspace& workspace) { workspace.open_game()->go_to_decision(seq); });
}

}  // namespace blackjack::inspector
