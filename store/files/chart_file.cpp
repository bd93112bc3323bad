#include <set>
#include <tuple>

#include <blackjack/files.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "store/files/charts.hpp"

namespace blackjack {
namespace {

using Type = ChartHand::Type;
using Place = std::pair<ChartHand, ChartHand>;

constexpr Advice hit{Action::hit, Action::hit};
constexpr Advice stand{Action::stand, Action::stand};

/// What every chart says of a row that it leaves off either end of a table.
std::optional<Advice> obvious_advice(ChartHand row, bool is_below_the_table) {
    const bool is_soft = row.type == Type::soft;
    if (is_below_the_table) return row.value <= (is_soft ? 12 : 8) ? std::optional(hit) : std::nullopt;
    return row.value >= (is_soft ? 19 : 17) ? std::optional(stand) : std::nullopt;
}

class ChartAssembly {
public:
    ChartAssembly(const LineReader& lines, const Rules& rules)
        : lines_(lines), rules_(rules), read_{Chart(rules.opponent)} {}

    ReadChart run(const std::vector<WrittenCell>& cells) {
        const bool pairs_are_totals = std::ranges::any_of(
            cells, [](const WrittenCell& cell) { return is_total_of_pair(cell.row, cell.section); });
        for (const WrittenCell& cell : cells) add(cell, pairs_are_totals);
        require_most_of_a_chart();
        // Totals come before pairs, so a pair that is played by its total finds that finished.
        for (const ChartHand row : Chart::rows(true)) complete(row);
        return std::move(read_);
    }

private:
    void add(const WrittenCell& cell, bool pairs_are_totals) {
        const std::vector<ChartHand> rows = parse_rows(cell.row, {cell.section, pairs_are_totals});
        if (rows.empty())
            throw lines_.error(
                fmt::format("unknown hand {}: write it as hard 16, soft 18 or pair 8; or as 16, A7 or 88",
                            quote(cell.row)),
                cell.line);
        const auto [first, is_first] = seen_.try_emplace({cell.section, cell.row, cell.column_label}, cell.line);
        const bool is_repeated = !is_first;
        for (const ChartHand row : rows) {
            if (cell.section == Section::surrender) {
                if (surrenders(cell, row)) surrenders_.emplace(row, cell.column);
                continue;
            }
            const std::optional<Advice> advice = advice_of(cell, row);
            const auto [earlier, is_new] = written_.try_emplace({row, cell.column}, advice);
            if (!is_new && earlier->second != advice && !is_repeated)
                throw lines_.error(fmt::format("{} is given twice, with different actions; a chart here has one cell "
                                               "for each total, and for all cards worth ten",
                                               cell_name(row, cell.column)),
                                   cell.line);
            if (is_repeated)
                throw lines_.error(
                    fmt::format(
                        "{} has a row already{}; if this one is soft or a pair, say so in its label or in a heading",
                        row_label(row), first->second > 0 ? fmt::format(", on line {}", first->second) : ""),
                    cell.line);
        }
    }

    /// To name one missing row would suggest that the rest is there.
    void require_most_of_a_chart() const {
        constexpr std::size_t fewest_rows = 4;
        std::set<ChartHand> rows;
        for (const auto& [place, advice] : written_) rows.insert(place.first);
        if (rows.size() >= fewest_rows && rows.begin()->type == Type::hard) return;
        throw lines_.file_error(
            fmt::format("it is no whole chart: it has {}",
                        rows.size() < fewest_rows ? "only " + count_of(std::ssize(rows), "hand") : "no hard totals"));
    }

    std::string cell_name(ChartHand row, ChartHand column) const {
        return fmt::format("{} against {}", row_label(row), column_label(rules_.opponent, column));
    }

    [[noreturn]] void refuse(const WrittenCell& cell, ChartHand row) const {
        std::string_view remedy = cells_to_use;
        if (parse_integer(cell.text))
            remedy = "programs number their actions differently, so write letters: H, S, D, P and R";
        if (is_count(cell.text)) remedy = index_plays_need_a_plan;
        throw lines_.error(fmt::format("{} cannot be {}: {}", cell_name(row, cell.column), quote(cell.text), remedy),
                           cell.line);
    }

    bool surrenders(const WrittenCell& cell, ChartHand row) const {
        const auto meaning = parse_cell(cell.text);
        if (!meaning) refuse(cell, row);
        return meaning->kind == CellMeaning::Kind::yes ||
               (meaning->advice && meaning->advice->first == Action::surrender);
    }

    /// Nothing for a pair that is played by its total.
    std::optional<Advice> advice_of(const WrittenCell& cell, ChartHand row) const {
        const auto meaning = parse_cell(cell.text);
        if (!meaning || !meaning->suits(row)) refuse(cell, row);
        return meaning->under(rules_);
    }

    std::optional<Advice> filling_for(ChartHand row) const {
        const auto is_given = [&](int lowest, int highest) {
            return std::ranges::any_of(written_, [&](const auto& entry) {
                const ChartHand given = entry.first.first;
                return given.type == row.type && given.value >= lowest && given.value <= highest;
            });
        };
        const bool has_lower = is_given(0, row.value);
        const bool has_higher = is_given(row.value, best_total);
        return rules_.opponent == Opponent::dealer && has_lower != has_higher ? obvious_advice(row, has_higher)
                                                                              : std::nullopt;
    }

    void complete(ChartHand row) {
        const auto columns = Chart::columns(rules_.opponent);
        const bool is_given =
            std::ranges::any_of(columns, [&](ChartHand column) { return written_.contains({row, column}); });
        const bool is_surrendered =
            std::ranges::any_of(columns, [&](ChartHand column) { return surrenders_.contains({row, column}); });
        if (!is_given && row.type == Type::pair && !is_surrendered) return;
        const auto filling = is_given || row.type == Type::pair ? std::nullopt : filling_for(row);
        if (!is_given && row.type != Type::pair && !filling)
            throw lines_.file_error(fmt::format("there is no row for {}: add one", row_label(row)));
        if (filling) read_.filled_in.push_back(row);

        for (const ChartHand column : columns) {
            if (is_given && !written_.contains({row, column}))
                throw lines_.file_error(fmt::format("there is no action for {}: add one", cell_name(row, column)));
            Advice advice =
                (is_given ? written_.at({row, column}) : filling).value_or(read_.chart.advice_for(row, column));
            if (surrenders_.contains({row, column})) advice.first = Action::surrender;
            read_.chart.set(row, column, advice);
        }
    }

    const LineReader& lines_;
    const Rules& rules_;
    ReadChart read_;
    std::map<Place, std::optional<Advice>> written_;
    std::set<Place> surrenders_;  ///< From a table of their own, which overrides the others.
    std::map<std::tuple<Section, std::string, std::string>, std::int64_t> seen_;  ///< With their lines.
};

std::vector<std::string> all_lines(LineReader& file) {
    constexpr std::size_t largest_file = 1 << 20;
    std::vector<std::string> lines;
    while (const auto line = file.next()) {
        if (lines.empty()) refuse_workbook(file, *line);
        lines.emplace_back(*line);
        if (file.bytes_read() <= largest_file) continue;
        const std::string_view other_thing = what_else_it_is(std::span(lines).first(1));
        throw file.file_error(other_thing.empty() ? "it is larger than the limit of 1 MiB for a chart" : other_thing);
    }
    return lines;
}

/// All from the first line that opens an object or a list, if the file ends by closing one.
std::optional<std::string> json_in(std::span<const std::string> lines) {
    const auto first = std::ranges::find_if(lines, [](const std::string& line) {
        std::string_view rest = trim(line);
        take_prefix(rest, "[");
        return trim(line) == "[" || trim(rest).starts_with('{');
    });
    const std::string text = fmt::format("{}", fmt::join(first, lines.end(), "\n"));
    return trim(text).ends_with('}') || trim(text).ends_with(']') ? std::optional(text) : std::nullopt;
}

std::vector<WrittenCell> find_cells(const LineReader& file, std::span<const std::string> lines, Opponent opponent) {
    std::vector<WrittenCell> cells;
    std::optional<Error> failure;
    if (const auto json = json_in(lines)) {
        try {
            cells = cells_in_json(*json, opponent);
        } catch (const Error& error) {
            failure = file.file_error(error.what());
        }
    }
    if (cells.empty()) cells = cells_in_tables(file, lines, opponent);  // a README may end in some other JSON
    if (!cells.empty()) return cells;
    throw failure.value_or(file.file_error(fmt::format(
        "found no chart in it: that needs a header row with the columns {} under these rules, and a row for each hand; "
        "or columns for the hand, the dealer's card and the action",
        columns_text(opponent))));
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

ReadChart read_chart_file(const std::filesystem::path& file, const Rules& rules) {
    LineReader reader(file);
    const std::vector<std::string> lines = all_lines(reader);
    try {
        return ChartAssembly(reader, rules).run(find_cells(reader, lines, rules.opponent));
    } catch (const Error&) {
        const std::string_view other_thing = what_else_it_is(lines);
        if (other_thing.empty()) throw;
        throw reader.file_error(other_thing);
    }
}

}  // namespace blackjack
