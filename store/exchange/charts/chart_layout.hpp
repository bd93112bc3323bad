// Finds a chart's cells in a file: in one table or several, or on a row each.
#pragma once

#include "store/files/charts.hpp"
#include "store/system/line_reader.hpp"

namespace blackjack {

struct WrittenCell {
    std::int64_t line = 0;
    Section section = Section::hard;
    std::string row;           ///< Its label, as it is written.
    std::string column_label;  ///< Likewise: `J` and `Q` are one column.
    ChartHand column;
    std::string text;
};

/// Throws Error if there is no header, or a row does not fit it.
std::vector<WrittenCell> find_cells(LineReader& lines, Opponent opponent);

}  // namespace blackjack
