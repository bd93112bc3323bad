#include <fmt/format.h>

#include "panels/file_panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_start_button(Box box, std::string_view label, const Act& act) {
    if (button(box, label, "")) act([](Workspace& workspace) { workspace.open_file()->start_statistics(); });
}

void draw_waiting(Box room, const OpenFile& open_file, const Act& act) {
    const Statistics* const statistics = open_file.statistics();
    for (const Test test : all_tests) text(room.cut_top(px(26)), question_of(test), fonts().small, colour::muted);
    room.cut_top(px(14));
    if (statistics == nullptr && open_file.audit().has_game(Verdict::checking)) {
        text(room.cut_top(px(22)), "They wait for the file to be checked.", fonts().small, colour::faint);
    } else if (statistics == nullptr) {
        text(room.cut_top(px(22), px(6)), "This file is long, so they take minutes.", fonts().small, colour::faint);
        draw_start_button(room.cut_top(px(30)).cut_left(px(160)), "Work them out (A)", act);
    } else if (const auto failure = statistics->failure()) {
        paragraph(room, "✗ " + printable(*failure), fonts().small, colour::bad);
    } else {
        const double progress = statistics->progress();
        text(room.cut_top(px(22), px(4)), fmt::format("Grading and testing: {:.0f}%", 100 * progress), fonts().small,
             colour::text);
        progress_bar(room.cut_top(px(4)), progress);
    }
}

void draw_row(Box row, const ShownFinding& finding) {
    const bool found = finding.answer == Answer::finding;
    text_at_right(row, found ? chance_text(finding.p) : std::string(answer_text(finding.answer)), fonts().small,
                  found ? colour::gold : colour::muted, 8);
    text(row, (found ? "▲ " : "") + capitalised(finding.title()), fonts().small, found ? colour::gold : colour::text);
}

void draw_small_print(Box& room, const StatisticsReport& report) {
    std::string words;
    for (const std::string& omission : report.omissions) words += omission + " ";
    words += caveat_on(*report.conclusion);
    paragraph(room.cut_bottom(paragraph(room, words, fonts().small, 0), px(10)), words, fonts().small, colour::faint);
}

void draw_details(Box room, const ShownFinding& finding) {
    fill(room.cut_top(1, px(8)), colour::raised);
    text(room.cut_top(px(24), px(2)), question_of(finding.test), fonts().strong, colour::text);
    paragraph_at_top(room, finding.explanation(), fonts().small, colour::muted, 12);
    if (finding.answer == Answer::too_little || room.height() < px(100)) return;
    draw_bar_chart(room.cut_top(px(340)), finding.what->chart_title, finding.what->chart,
                   finding.answer == Answer::finding ? colour::gold : colour::accent);
}

}  // namespace

void draw_findings(Box room, const OpenFile& open_file, ListView& view, const Act& act) {
    const std::vector<ShownFinding> findings = show_findings(open_file);
    if (findings.empty()) {
        draw_waiting(room.inset(px(8), 0), open_file, act);
        return;
    }
    if (open_file.statistics_are_stale())
        draw_start_button(room.cut_top(px(28), px(6)).inset(px(6), 0),
                          "The file has changed since: work them out again (A)", act);

    constexpr std::size_t most_rows = 6;
    const std::size_t current = std::min(open_file.current_finding, findings.size() - 1);
    const Box list = room.cut_top(px(26) * static_cast<float>(std::min(findings.size(), most_rows)), px(8));
    const auto draw = [&](Box row, std::size_t index) { draw_row(row, findings[index]); };
    if (const auto clicked = view.draw(list, "finding", {findings.size(), px(26), current, draw}))
        act([index = *clicked](Workspace& workspace) { go_to_finding(workspace, index); });

    room = room.inset(px(8), 0);
    draw_small_print(room, open_file.statistics()->report());
    draw_details(room, findings[current]);
}

}  // namespace blackjack::inspector
