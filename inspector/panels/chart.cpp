// The strategy's chart, with the cell of the hand in play.
#include "panels/table_panes.hpp"

namespace blackjack::inspector {
namespace {

constexpr float label_width = 54;

Colour ground_of(Action action) {
    switch (action) {
    case Action::hit: return rgb(0x24503A);
    case Action::double_down: return rgb(0x26456E);
    case Action::split: return rgb(0x4A3A78);
    case Action::surrender: return rgb(0x4A4F58);
    default: return rgb(0x66302E);
    }
}

void draw_row(Box line, const ShownChart& shown, ChartHand row, std::span<const ChartHand> columns, float cell_width) {
    const bool is_current = shown.current && shown.current->first == row;
    text(line.cut_left(px(label_width)), row_label(row), fonts().caption, is_current ? colour::gold : colour::muted);
    for (const ChartHand column : columns) {
        const Box cell = line.cut_left(cell_width - 1, 1);
        const Advice advice = shown.chart.advice_for(row, column);
        const bool is_marked = shown.current == ChartCell{row, column};
        fill({cell.left, cell.top, cell.right, cell.bottom - 1}, is_marked ? colour::gold : ground_of(advice.first));
        text(cell, advice_code(advice), fonts().caption, is_marked ? colour::window : colour::text, Align::centre);
    }
}

}  // namespace

void draw_chart(Box& screen, const std::optional<ShownChart>& shown, Opponent opponent) {
    const std::vector<ChartHand> columns = Chart::columns(opponent);
    const float cell_width = px(opponent == Opponent::dealer ? 29 : 26);
    Box room = pane(screen.cut_right(px(label_width + 24) + cell_width * static_cast<float>(columns.size()), px(6)));
    text(room.cut_top(px(20)), shown ? shown->title : "Working out the chart…", fonts().small, colour::text);
    if (!shown) return;
    paragraph(room.cut_bottom(px(32)),
              "H hit, S stand, D double, P split, R surrender. A small letter is the second choice.", fonts().caption,
              colour::faint);

    const std::vector<ChartHand> rows = shown->chart.rows();
    const float row_height =
        std::min(std::floor((room.height() - px(8)) / static_cast<float>(rows.size() + 1)), px(22));
    Box headings = room.cut_top(row_height);
    headings.cut_left(px(label_width));
    for (const ChartHand column : columns)
        text(headings.cut_left(cell_width), column_label(opponent, column), fonts().caption,
             shown->current && shown->current->second == column ? colour::gold : colour::muted, Align::centre);
    for (ChartHand::Type section = rows.front().type; const ChartHand row : rows) {
        if (std::exchange(section, row.type) != row.type) room.cut_top(px(3));
        draw_row(room.cut_top(row_height), *shown, row, columns, cell_width);
    }
}

}  // namespace blackjack::inspector
