// A drill: the question on the table, and under it the choices, or the answer and why.
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "panels/table_panes.hpp"

namespace blackjack::inspector {
namespace {

constexpr Felt felt{rgb(0x17405F), colour::accent, "DRILL"};

void draw_bar(Box row, const Practice& practice, const Press& press) {
    const DrillScore& score = practice.drill().score();
    button_at_right(row, {"Menu", "?", "All that can be done here, with its keys"}, press);
    if (practice.question() != nullptr) {
        button_at_right(row, {"Stop", "Esc", "Every answer so far is kept"}, press, 14);
        button_at_right(row, {"Chart", "T", "Show or hide the chart", on_if(practice.shows_chart)}, press, 14);
        if (score.asked > 0)
            text_at_right(row, fmt::format("{} of {} right", score.right, score.asked), fonts().strong, colour::text,
                          14);
        row.cut_left(px(6));
        text_at_left(row, fmt::format("Question {}", practice.question_number()), fonts().title, colour::text, 20);
    }
    text(row,
         fmt::format("A drill of {} for {}", yardstick_text(practice.request().yardstick),
                     rules_text(practice.request().rules)),
         fonts().small, colour::muted);
}

void draw_question(Box room, const Practice& practice, const Press& press) {
    const DrillQuestion& question = *practice.question();
    text(room.cut_top(px(28)), capitalised(question_text(question)) + "?", fonts().title, colour::text);
    Box remarks = room.cut_top(px(22), px(6));
    if (question.was_missed) text_at_left(remarks, "You missed this last time.", fonts().small, colour::gold, 10);
    if (question.kind == DrillQuestion::Kind::bet) {
        const auto amounts = practice.bets().steps() | std::views::values;
        const auto [least, most] = std::ranges::minmax_element(amounts);
        text(remarks, fmt::format("The plan bets from {} to {} chips.", money_text(*least), money_text(*most)),
             fonts().small, colour::muted);
    }
    Box row = room.cut_top(px(48), px(6));
    if (question.kind == DrillQuestion::Kind::action) return draw_actions(row, question.view.legal, press);
    draw_typed_number(row.cut_left(px(160), px(8)), question.kind == DrillQuestion::Kind::bet ? "CHIPS" : "COUNT",
                      practice.typed(), true);
    key_button(row.cut_left(px(170)), {.label = "Answer (Enter)", .key = "Enter", .look = Look::primary}, press);
    draw_keypad(room, "- .", press);
}

void draw_verdict(Box room, const DrillVerdict& verdict, const Press& press) {
    const std::string right = typeset(reply_text(verdict.question, verdict.right_answer));
    const std::string given = typeset(reply_text(verdict.question, verdict.given));
    Box row = room.cut_bottom(px(36), px(4));
    key_button(row.cut_right(px(170), px(8)), {.label = "Next (Enter)", .key = "Enter", .look = Look::primary}, press);
    text(row, again_sentence(verdict), fonts().small, colour::faint);
    text(room.cut_top(px(28)),
         verdict.is_right() ? "✓ Right: " + right : fmt::format("✗ The answer is {}, not {}", right, given),
         fonts().title, verdict.is_right() ? colour::good : colour::bad);
    paragraph(
        room.inset(0, px(4)),
        fmt::format("{}. {}", capitalised(question_text(verdict.question)), fmt::join(why_sentences(verdict), " ")),
        fonts().body, colour::text);
}

}  // namespace

void draw_drill(Box screen, const Practice& practice, const Press& press) {
    draw_bar(pane(screen.cut_top(px(44), px(6))).inset(-px(4), -px(1)), practice, press);
    if (practice.question() == nullptr) {
        const std::array<KeyButton, 3> buttons{
            {{"Again (Enter)", "Enter", "", Look::primary}, {"Another drill (Y)", "Y"}, {"Close (Esc)", "Esc"}}};
        return draw_summary(draw_cloth(screen, felt), show_summary(practice), buttons, press);
    }
    if (practice.shows_chart) draw_chart(screen, show_chart(practice), practice.request().rules.opponent);
    const Box controls = pane(screen.cut_bottom(px(154), px(6)));
    if (const auto table = show_table(practice)) {
        draw_table(screen, *table, felt, "", {});
    } else {
        text(draw_cloth(screen, felt), capitalised(question_text(*practice.question())), fonts().title, colour::white,
             Align::centre);
    }
    const Occasion occasion(practice.question_number());
    if (practice.verdict()) {
        draw_verdict(controls, *practice.verdict(), press);
    } else {
        draw_question(controls, practice, press);
    }
}

}  // namespace blackjack::inspector
