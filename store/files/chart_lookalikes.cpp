// The files that people give in place of a chart.
#include "store/files/charts.hpp"

namespace blackjack {
namespace {

bool any_mentions(std::span<const std::string_view> titles, std::string_view words) {
    return std::ranges::any_of(titles, [&](std::string_view title) { return title_mentions(title, words); });
}

bool is_row_of_a_chart(std::string_view line) {
    constexpr std::ptrdiff_t fewest_actions = 8;
    return std::ranges::count_if(split(line, ",;|: \t"), is_in_letters) >= fewest_actions;
}

/// "16 vs 10" or "16", with a count beside it.
bool is_index_play(std::span<const std::string_view> cells) {
    const auto is_position = [](std::string_view cell) {
        const auto words = split(cell, " ");
        return words.size() >= 3 && is_among(lower_case(words[words.size() - 2]), "v v. vs vs. versus against");
    };
    return (std::ranges::any_of(cells, is_position) || !parse_rows(cells.front(), {}).empty()) &&
           std::ranges::any_of(cells, [](std::string_view cell) { return cell.starts_with('+') && is_count(cell); });
}

}  // namespace

std::string_view what_else_it_is(std::span<const std::string> lines) {
    if (std::ranges::any_of(lines, is_row_of_a_chart)) return "";
    for (const std::string& line : lines) {
        const auto cells = split(line, csv_separators);
        if (line.starts_with(sqlite_header) || line.find(R"("game_start")") != std::string::npos)
            return "it is a record of play, and no chart";
        if (cells.size() < 2) continue;
        const bool is_header = any_mentions(cells, "hand player play total") &&
                               std::ranges::all_of(cells, [](auto title) { return split(title, " ").size() <= 4; });
        if (is_header && any_mentions(cells, "deal") &&
            any_mentions(cells, "outcome result won win winloss net profit"))
            return "it is a list of hands that were played, and no chart";
        if (is_index_play(cells) ||
            (is_header && any_mentions(std::span(cells).subspan(1), "index indices deviation count tc")))
            return index_plays_need_a_plan;
    }
    return "";
}

}  // namespace blackjack
