#include <fmt/format.h>

#include "panels/file_panes.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

constexpr float row_height = 44;

void draw_tab(Box& row, Tab tab, const std::string& title, Colour ink, const OpenFile& open_file, const Act& act) {
    const Box box = row.cut_left(text_width(title, fonts().caption), px(12));
    const Touch mouse = touch(box, fmt::format("tab {}", static_cast<int>(tab)));
    const bool is_current = open_file.tab == tab;
    text(box, title, fonts().caption, ink == colour::muted && (is_current || mouse.hovered) ? colour::text : ink);
    if (is_current) fill(Box(box).cut_bottom(px(2)), colour::accent);
    if (mouse.clicked) act([tab](Workspace& workspace) { workspace.open_file()->tab = tab; });
}

void draw_two_lines(Box row, std::string_view first, std::string_view aside, std::string_view second, Colour ink) {
    row = row.inset(0, px(3));
    Box top = row.cut_top(row.height() / 2);
    text_at_right(top, aside, fonts().small, colour::muted, 8);
    text(top, first, fonts().small, ink);
    text(row, second, fonts().small, colour::muted);
}

void draw_remark(Box room, std::string_view remark) {
    paragraph(room.inset(px(6), px(6)), remark, fonts().small, colour::faint);
}

void draw_match(Box row, const ListedMatch& match) {
    if (const auto& grade = match.moment.grade)
        draw_grade(Box(row).inset(0, px(3)).cut_bottom(row.height() / 2 - px(3)),
                   {grade->is_mistake() ? Mark::mistake : Mark::right, grade->cost(), grade->severity()});
    const std::string action = match.moment.action ? fmt::format(": {}", name(*match.moment.action)) : "";
    draw_two_lines(row, fmt::format("{} against {}{}", total_text(match.moment.total), with_symbol(match.up), action),
                   minute_text(match.at, Zone::utc),
                   fmt::format("Game {}, round {}{}", number(match.id.game), with_commas(match.id.round),
                               match.is_among_boxes ? fmt::format(", box {}", match.moment.box) : ""),
                   colour::text);
}

void draw_matches(Box room, const Workspace& workspace, ListView& view, const Act& act) {
    const Search* const search = workspace.open_file()->search();
    if (search == nullptr) {
        draw_remark(room, "Press / to search every game, as in total:16 up:T action:any time:18:25..18:35");
        return;
    }
    const auto current = current_match(workspace);
    const std::string count = with_commas(static_cast<std::int64_t>(search->count()));
    std::string status = current ? fmt::format("{} of {}", with_commas(static_cast<std::int64_t>(*current + 1)), count)
                                 : count + " found";
    if (search->busy()) status += ", searching…";
    if (search->passed_damage()) status += "; damage not searched";
    text(room.cut_bottom(px(22)).inset(px(8), 0), status, fonts().small, colour::faint);

    const auto draw_row = [&](Box row, std::size_t index) { draw_match(row, search->at(index)); };
    if (const auto clicked = view.draw(room, "match", {search->count(), px(row_height), current, draw_row}))
        act([index = *clicked](Workspace& each) { go_to_match(each, index); });
}

std::string place_text(const Fault& fault) {
    if (fault.line > 0) return fmt::format("Line {}", with_commas(fault.line));
    if (!fault.game) return "The file";
    if (fault.seq == 0) return fmt::format("Game {}", number(*fault.game));
    return fmt::format("Game {}, round {}, event {}", number(*fault.game), with_commas(fault.round), fault.seq);
}

void draw_faults(Box room, const OpenFile& open_file, ListView& view, const Act& act) {
    const AuditReport& audit = open_file.audit();
    if (audit.faults.empty())
        draw_remark(room, audit.is_finished ? "The audit found no fault in any game." : "No fault so far.");
    const auto draw_row = [&](Box row, std::size_t index) {
        const Fault& fault = audit.faults[index];
        draw_two_lines(row, place_text(fault), name(fault.check()), capitalised(message(fault)), colour::bad);
    };
    if (const auto clicked =
            view.draw(room, "fault", {audit.faults.size(), px(row_height), open_file.current_fault(), draw_row}))
        act([index = *clicked](Workspace& workspace) { go_to_fault(workspace, index); });
}

}  // namespace

void draw_tabbed_pane(Box box, const Workspace& workspace, TabLists& lists, const Press& press, const Act& act,
                      std::string_view usual_title, const std::function<void(Box room)>& draw_usual) {
    const OpenFile& open_file = *workspace.open_file();
    const auto faults = std::ssize(open_file.audit().faults);
    Box room = pane(box);
    Box tabs = room.cut_top(px(26), px(4));
    draw_tab(tabs, Tab::usual, std::string(usual_title), colour::muted, open_file, act);
    if (workspace.view() == View::game) draw_tab(tabs, Tab::mistakes, "Mistakes", colour::muted, open_file, act);
    draw_tab(tabs, Tab::matches, "Matches", colour::muted, open_file, act);
    draw_tab(tabs, Tab::faults, faults > 0 ? "Faults " + with_commas(faults) : "Faults",
             faults > 0 ? colour::bad : colour::muted, open_file, act);

    room = room.inset(-px(6), 0);
    switch (open_file.tab) {
    case Tab::usual: draw_usual(room); break;
    case Tab::mistakes: draw_mistakes(room, *workspace.open_game(), lists.mistakes, press, act); break;
    case Tab::matches: draw_matches(room, workspace, lists.matches, act); break;
    case Tab::faults: draw_faults(room, open_file, lists.faults, act); break;
    }
}

}  // namespace blackjack::inspector
