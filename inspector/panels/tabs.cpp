#include <fmt/format.h>

#include "panels/file_panes.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

constexpr float row_height = 44;
constexpr float match_height = 62;

void draw_two_lines(Box row, std::string_view first, std::string_view aside, std::string_view second, Colour ink) {
    row = row.inset(0, px(3));
    Box top = row.cut_top(row.height() / 2);
    text_at_right(top, aside, fonts().small, colour::muted, 8);
    text(top, first, fonts().small, ink);
    text(row, second, fonts().small, colour::muted);
}

void draw_match(Box row, const ListedMatch& match, Zone zone) {
    row = row.inset(0, px(4));
    const float line_height = std::floor(row.height() / 3);
    const std::string place = fmt::format("Game {}, round {}{}", number(match.id.game), with_commas(match.id.round),
                                          match.is_among_boxes ? fmt::format(", box {}", match.moment.box) : "");
    Box who = row.cut_top(line_height);
    text_at_right(who, match.net ? typeset(signed_money_text(*match.net)) : "open", fonts().strong,
                  match.net ? colour_of(outcome_of(*match.net)) : colour::gold, 8);
    text_at_right(who, "bet " + money_text(match.bet), fonts().small, colour::muted, 8);
    text(who, match.label->empty() ? place : printable(*match.label), fonts().small, colour::text);

    Box what = row.cut_top(line_height);
    if (const auto& grade = match.moment.grade)
        draw_grade(what.cut_right(grade_width()),
                   {grade->is_mistake() ? Mark::mistake : Mark::right, grade->cost(), grade->severity()});
    const std::string action = match.moment.action ? fmt::format(": {}", name(*match.moment.action)) : "";
    text(what, fmt::format("{} against {}{}", total_text(match.moment.total), with_symbol(match.up), action),
         fonts().small, colour::muted);

    text_at_left(row, minute_text(match.at, zone), fonts().small, colour::faint, 8);
    if (!match.label->empty()) text(row, place, fonts().small, colour::faint, Align::right);
}

void draw_matches(Box room, const Workspace& workspace, ListView& view, const Act& act) {
    const Search* const search = workspace.open_file()->search();
    const auto current = current_match(workspace);
    const std::string count = with_commas(static_cast<std::int64_t>(search->count()));
    std::string status = current ? fmt::format("{} of {}", with_commas(static_cast<std::int64_t>(*current + 1)), count)
                                 : count + " found";
    if (search->busy()) status += ", searching…";
    if (search->passed_damage()) status += "; damage not searched";
    text(room.cut_bottom(px(22)).inset(px(8), 0), status, fonts().small, colour::faint);

    const auto draw_row = [&](Box row, std::size_t index) { draw_match(row, search->at(index), workspace.zone); };
    if (const auto clicked = view.draw(room, "match", {search->count(), px(match_height), current, draw_row}))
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
    const auto draw_row = [&](Box row, std::size_t index) {
        const Fault& fault = audit.faults[index];
        draw_two_lines(row, place_text(fault), name(fault.check()), message(fault), colour::bad);
    };
    if (const auto clicked =
            view.draw(room, "fault", {audit.faults.size(), px(row_height), open_file.current_fault(), draw_row}))
        act([index = *clicked](Workspace& workspace) { go_to_fault(workspace, index); });
}

}  // namespace

void draw_tabbed_pane(Box box, const Workspace& workspace, TabLists& lists, const Press& press, const Act& act,
                      std::string_view usual_title, const std::function<void(Box room)>& draw_usual) {
    const OpenFile& open_file = *workspace.open_file();
    const std::vector<Tab> tabs = tabs_of(workspace);
    const Tab current = std::ranges::count(tabs, open_file.tab) > 0 ? open_file.tab : Tab::usual;
    const std::array<std::string, 4> titles{std::string(usual_title), "Mistakes", "Matches",
                                            "Damage " + with_commas(std::ssize(open_file.audit().faults))};
    Box room = pane(box);
    Box row = room.cut_top(px(26), px(4));
    for (const Tab tab : tabs) {
        if (tab_at_left(row, titles[static_cast<std::size_t>(tab)], tab == current,
                        tab == Tab::damage ? colour::bad : colour::muted))
            act([tab](Workspace& each) { each.open_file()->tab = tab; });
    }

    room = room.inset(-px(6), 0);
    switch (current) {
    case Tab::usual: draw_usual(room); break;
    case Tab::mistakes: draw_mistakes(room, *workspace.open_game(), lists.mistakes, press, act); break;
    case Tab::matches: draw_matches(room, workspace, lists.matches, act); break;
    case Tab::damage: draw_faults(room, open_file, lists.faults, act); break;
    }
}

}  // namespace blackjack::inspector
