// A folder of tests: their list, and the selected failure beside the engine's round.
#include "panels/file_panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_bar(Box row, const Workspace& workspace, const Press& press) {
    const TestFolder& tests = *workspace.tests();
    draw_usual_buttons(row, workspace, press);
    button_at_right(row, {"Run again", "A", "Read the folder afresh"}, press, 10);
    const std::string verdict = tests.verdict();
    Colour ink = tests.all_pass() ? colour::good : colour::bad;
    if (tests.results().empty()) ink = colour::muted;
    chip(row.cut_right(chip_width(verdict), px(10)), verdict, ink);
    text(row, display_name(tests.path()), fonts().strong, colour::text);
}

void draw_result(Box row, const TestedRecord& test) {
    row = row.inset(0, px(3));
    const Colour ink = test.passes() ? colour::good : colour::bad;
    Box top = row.cut_top(row.height() / 2);
    text(top.cut_left(px(18)), test.passes() ? "✓" : "✗", fonts().small, ink);
    text(top, test.name, fonts().small, colour::text);
    row.cut_left(px(18));
    text(row, test.passes() ? "passes" : test.failure, fonts().small, test.passes() ? colour::faint : ink);
}

void draw_selected(Box box, const TestFolder& tests, const Press& press, const Act& act) {
    const TestedRecord& test = tests.results()[tests.selected()];
    const SideBySide* const comparison = tests.comparison();
    Box bar = pane(box.cut_top(px(44), px(6)));
    button_at_right(bar, {"Open", "Enter", "Open it as a game"}, press, 10);
    if (comparison == nullptr) {
        text(bar, test.name, fonts().strong, colour::text);
        const Box room = pane(box).inset(px(8), px(8));
        if (test.passes()) {
            paragraph(room,
                      "It passes: given the same cards and choices, the engine plays it event for event. "
                      "A test does not check a log's seals; opening it does.",
                      fonts().body, colour::muted);
        } else if (!tests.busy()) {
            paragraph(room, "✗ " + test.failure, fonts().body, colour::bad);
        }
        return;
    }
    button_at_right(bar, {"→", "Right", "Next event"}, press);
    button_at_right(bar, {"←", "Left", "Previous event"}, press);
    text(bar, comparison->summary(), fonts().strong, colour::gold);
    draw_sides(box, *comparison, [&](std::size_t index) {
        act([index](Workspace& workspace) { workspace.tests()->comparison()->go_to_index(index); });
    });
}

}  // namespace

void draw_tests(Box screen, const Workspace& workspace, ListView& view, const Press& press, const Act& act) {
    const TestFolder& tests = *workspace.tests();
    const std::vector<TestedRecord>& results = tests.results();
    draw_bar(pane(screen.cut_top(px(44), px(6))).inset(-px(4), -px(1)), workspace, press);
    const Box list = pane(screen.cut_left(px(340), px(6))).inset(-px(6), 0);
    if (results.empty()) return;
    const auto draw_row = [&](Box row, std::size_t index) { draw_result(row, results[index]); };
    if (const auto clicked = view.draw(list, "test", {results.size(), px(42), tests.selected(), draw_row}))
        act([index = *clicked](Workspace& each) { each.tests()->select(index); });
    draw_selected(screen, tests, press, act);
}

}  // namespace blackjack::inspector
