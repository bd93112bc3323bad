#include "store/exchange/charts/chart_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"
#include "store/exchange/csv.hpp"

namespace blackjack {
namespace {

/// So that "Pair T", "pair_10" and "pair10" are one label.
std::string squeezed(std::string_view label) {
    std::string text = replace_all(as_identifier(label), "_", "");
    if (text == "t" || text == "pairt") text.replace(text.size() - 1, 1, "10");
    if (text.ends_with(".0")) text.resize(text.size() - 2);  // a number that a spreadsheet has formatted
    return text;
}

std::optional<std::size_t> find_cell(const Cells& cells, const std::string& label) {
    const auto found = std::ranges::find(cells, squeezed(label), squeezed);
    if (found == cells.end()) return std::nullopt;
    return static_cast<std::size_t>(found - cells.begin());
}

std::optional<ChartHand> parse_row_label(const std::string& label) {
    for (const ChartHand row : Chart::rows(true)) {
        if (squeezed(row_label(row)) == squeezed(label)) return row;
    }
    return std::nullopt;
}

std::optional<Advice> parse_advice(std::string_view code) {
    auto first = parse_action(code);
    std::optional<Action> otherwise;
    if (!first && code.size() == 2) {
        first = parse_action(code.substr(0, 1));
        otherwise = parse_action(code.substr(1));
        if (otherwise != Action::hit && otherwise != Action::stand && otherwise != Action::split) return std::nullopt;
    }
    if (first == Action::double_down || first == Action::surrender)
        return Advice{*first, otherwise.value_or(Action::hit)};
    if (!first || otherwise || first == Action::insure || first == Action::decline) return std::nullopt;
    return Advice{*first, *first};
}

}  // namespace

std::string chart_csv(const Chart& chart) {
    const auto columns = Chart::columns(chart.opponent());
    Cells cells{"hand"};
    for (const ChartHand column : columns) cells.push_back(column_label(chart.opponent(), column));
    std::string text = csv_line(cells);
    for (const ChartHand row : chart.rows()) {
        cells = {row_label(row)};
        for (const ChartHand column : columns) cells.push_back(advice_code(chart.at(row, column).value_or(Advice{})));
        text += csv_line(cells);
    }
    return text;
}

Chart read_chart_file(const std::filesystem::path& file, Opponent opponent) {
    const auto columns = Chart::columns(opponent);
    const auto has_every_column = [&](const Cells& cells) {
        return std::ranges::all_of(
            columns, [&](ChartHand column) { return find_cell(cells, column_label(opponent, column)).has_value(); });
    };
    CsvReader reader(file, has_every_column,
                     fmt::format("the columns {} to {} under these rules", column_label(opponent, columns.front()),
                                 column_label(opponent, columns.back())));
    std::vector<std::size_t> places;
    places.reserve(columns.size());
    for (const ChartHand column : columns)
        places.push_back(*find_cell(reader.header(), column_label(opponent, column)));
    const std::size_t label_place =
        find_cell(reader.header(), "hand").value_or(std::max<std::size_t>(std::ranges::min(places), 1) - 1);

    Chart chart(opponent);
    while (const auto cells = reader.next()) {
        const std::string& label = (*cells)[label_place];
        const auto row = parse_row_label(label);
        const bool is_note = std::ranges::all_of(places, [&](std::size_t place) { return (*cells)[place].empty(); });
        if (!row && is_note) continue;
        if (!row)
            throw reader.error(fmt::format("unknown hand {}: write it as hard 16, soft 18 or pair 8", quote(label)));
        if (chart.at(*row, columns.front())) throw reader.error(fmt::format("{} has a row already", row_label(*row)));
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const auto advice = parse_advice((*cells)[places[index]]);
            if (!advice || (advice->first == Action::split && row->type != ChartHand::Type::pair)) {
                throw reader.error(fmt::format(
                    "{} against {} cannot be {}: use H, S, Dh, Ds, Rh, Rs, or for a pair P or Rp", row_label(*row),
                    column_label(opponent, columns[index]), quote((*cells)[places[index]])));
            }
            chart.set(*row, columns[index], *advice);
        }
    }
    for (const ChartHand row : Chart::rows(false)) {
        if (!chart.at(row, columns.front()))
            throw reader.file_error(fmt::format("there is no row for {}: add one", row_label(row)));
    }
    return chart;
}

Strategy choose_strategy(const std::string& name_or_file, const Rules& rules) {
    if (auto named = Strategy::named(lower_case(name_or_file), rules)) return std::move(*named);
    if (std::error_code unreachable; !std::filesystem::exists(name_or_file, unreachable)) {
        throw Error(
            fmt::format("unknown strategy {}: use dealer, basic, perfect or a chart's CSV file", quote(name_or_file)));
    }
    return {StartedBy::chart, read_chart_file(name_or_file, rules.opponent)};
}

}  // namespace blackjack
