#include <fmt/format.h>

#include "panels/file_panes.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

struct Heading {
    Column column;
    std::string_view title;
    float width;  ///< With 0 it has what is left.
    Align align;
    std::string_view tip;
};

constexpr auto headings = std::to_array<Heading>({
    {Column::game, "GAME", 52, Align::right, "Its number in this file"},
    {Column::started, "STARTED", 156, Align::left, "When the game was started"},
    {Column::label, "LABEL", 0, Align::left, "Who played, or where"},
    {Column::rounds, "ROUNDS", 62, Align::right, "Finished rounds"},
    {Column::bets, "BETS", 62, Align::right, "The player's least and largest bet on a box, in chips"},
    {Column::result, "RESULT", 66, Align::right, "The player's net, in chips"},
    {Column::luck, "LUCK", 44, Align::right, "The result less what was expected, in standard deviations"},
    {Column::accuracy, "ACCURACY", 76, Align::right, "The share of decisions that were no mistake"},
    {Column::verdict, "CHECK", 118, Align::left, "Of its seals, cards and payouts"},
});
/// They have a line of their own, since they can be long.
constexpr Heading rules_heading{Column::rules, "RULES", 0, Align::left,
                                "The nearest preset, and how the rules differ from it"};

constexpr float row_height = 40;

void for_each_cell(Box row, const std::function<void(Box, const Heading&)>& draw) {
    const float gap = px(8);
    row = row.inset(0, px(3));
    Box second_line = row.cut_bottom(std::floor(row.height() / 2));
    second_line.cut_left(px(headings.front().width), gap);
    draw(second_line, rules_heading);
    float spare = row.width() + gap;
    for (const Heading& heading : headings) spare -= px(heading.width) + gap;
    for (const Heading& heading : headings)
        draw(row.cut_left(heading.width > 0 ? px(heading.width) : std::floor(spare), gap), heading);
}

Colour ink_of(const GameRow& row, Column column) {
    const Verdict verdict = row.audited.verdict;
    if (column == Column::verdict)
        return row.has_finding && verdict != Verdict::faulty ? colour::gold : colour_of(verdict);
    if (column == Column::result) return colour_of(outcome_of(row.audited.result));
    if (column == Column::rules) return colour::faint;
    return column == Column::started ? colour::muted : colour::text;
}

void draw_headings(Box row, const GameList& games, const Act& act) {
    for_each_cell(row, [&](Box cell, const Heading& heading) {
        const bool sorts = games.sorted_by() == heading.column;
        const Touch mouse = touch(cell, heading.title);
        const std::string_view arrow = games.is_descending() ? " ▾" : " ▴";
        text(cell, fmt::format("{}{}", heading.title, sorts ? arrow : ""), fonts().caption,
             sorts || mouse.hovered ? colour::text : colour::muted, heading.align);
        if (mouse.hovered) tooltip(fmt::format("{}. Click to sort", heading.tip));
        if (mouse.clicked)
            act([column = heading.column](Workspace& workspace) { workspace.open_file()->games().sort_by(column); });
    });
}

/// Game after game, but for those that are faulty or not yet checked.
std::vector<TimelinePoint> running_results(const GameList& games) {
    const std::size_t stride = games.rows().size() / 600 + 1;
    std::vector<TimelinePoint> points{{0, 0, 0}};
    TimelinePoint sum = points.front();
    for (const GameRow& row : games.rows()) {
        ++sum.round;
        if (row.is_counted()) {
            sum.result += in_chips(row.audited.result);
            sum.without_luck = row.figures && sum.without_luck
                                   ? std::optional(*sum.without_luck + row.figures->expected())
                                   : std::nullopt;
        }
        if (static_cast<std::size_t>(sum.round) % stride == 0 || &row == &games.rows().back()) points.push_back(sum);
    }
    return points;
}

}  // namespace

void draw_game_table(Box box, GameList& games, Zone zone, ListView& view, const Act& act) {
    Box room = pane(box).inset(-px(6), 0);
    Box heading = room.cut_top(px(row_height), px(4));
    fill({heading.left, heading.bottom, heading.right, heading.bottom + 1}, colour::raised);
    heading.cut_right(ListView::scrollbar_width());
    draw_headings(heading.inset(px(8), 0), games, act);

    const auto draw_row = [&](Box line, std::size_t position) {
        const GameRow& row = games.in_order(position);
        for_each_cell(line, [&](Box cell, const Heading& each) {
            const std::string content = row.cell(each.column, zone);
            const bool is_cut_short = text_width(content, fonts().small) > cell.width() + 1;
            if (is_cut_short && ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(cell.min(), cell.max()))
                tooltip(content);
            text(cell, each.align == Align::right ? typeset(content) : content, fonts().small, ink_of(row, each.column),
                 each.align);
        });
    };
    if (const auto clicked =
            view.draw(room, "game", {games.rows().size(), px(row_height), games.selected_position(), draw_row}))
        act([game = games.in_order(*clicked).audited.game](Workspace& workspace) { workspace.choose_game(game); });
    games.rows_in_a_page = view.rows_in_sight();
}

void draw_file_results(Box box, const GameList& games, const Act& act) {
    const std::vector<GameRow>& rows = games.rows();
    const auto counted = std::ranges::count_if(rows, &GameRow::is_counted);
    const std::string heading = "over " + count_of(counted, counted == std::ssize(rows) ? "game" : "sound game");
    const ResultChart chart =
        draw_result_chart(box, {heading, "Expected", "game"}, running_results(games), std::ssize(rows));
    if (rows.empty()) return;
    const auto game_of = [](const GameRow& row) { return row.audited.game; };
    chart.draw_cursor(std::ranges::lower_bound(rows, games.selected(), {}, game_of) - rows.begin() + 1);

    const Touch mouse = touch(chart.plot, "results");
    const GameId game = game_of(rows[static_cast<std::size_t>(chart.step_at(mouse.across) - 1)]);
    if (mouse.hovered) tooltip(fmt::format("Game {}", number(game)));
    if (mouse.held) act([game](Workspace& workspace) { workspace.open_file()->games().select(game); });
}

}  // namespace blackjack::inspector
