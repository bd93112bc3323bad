// Charts as tables of text, which may stand among other text and other tables.
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "store/files/charts.hpp"
#include "store/files/hands.hpp"

namespace blackjack {
namespace {

constexpr char spaces = ' ';
constexpr std::size_t most_cells = 100'000;
constexpr std::ptrdiff_t fewest_actions_in_a_row = 4;  // fewer are a legend

Cells cut_line(std::string_view line, char separator) {
    if (separator != spaces) return cut_cells(line, separator).value_or(Cells());
    const auto words = split(line, " \t");
    return {words.begin(), words.end()};
}

/// "-0.29", "35%"
bool is_fraction(std::string_view cell) {
    const bool is_share = take_suffix(cell, "%");
    const auto number = parse_amount(cell);
    return number && (is_share || *number != std::trunc(*number));
}

bool looks_like_a_row(const Cells& cells) {
    const auto actions = std::ranges::count_if(cells, is_action);
    return actions >= fewest_actions_in_a_row && 2 * actions > std::ssize(cells) - std::ranges::count(cells, "");
}

/// What Markdown has under a header: `|---|:-:|`
bool is_rule(std::string_view line) {
    return line.find('-') != std::string_view::npos && line.find_first_not_of("|-: \t") == std::string_view::npos;
}

/// Whether a line begins with a hand and goes on as a table of play would. With `in_any_words`, any cell will do.
bool tells_of_a_hand(std::string_view line, Section section, bool in_any_words) {
    return std::ranges::any_of(std::string(csv_separators) + spaces, [&](char separator) {
        Cells cells = cut_line(line, separator);
        std::erase(cells, "");
        if (cells.size() < 2 || parse_rows(cells.front(), {section}).empty() ||
            std::any_of(cells.begin() + 1, cells.end(), is_fraction))
            return false;
        const auto actions = std::ranges::count_if(cells, is_in_letters);
        const bool is_a_table = separator != spaces || actions == std::ssize(cells) - 1;
        return is_a_table && (in_any_words || actions >= fewest_actions_in_a_row);
    });
}

/// A header with a column for each of the opponent's hands.
struct Grid {
    char separator;
    Cells header;
    std::vector<std::pair<std::size_t, ChartHand>> columns;

    std::size_t first_place() const { return columns.front().first; }
    /// What its corner says.
    std::optional<Section> heading() const {
        return parse_heading(fmt::format("{}", fmt::join(std::span(header).first(first_place()), " ")));
    }
    /// Several, and a corner that is no hand or action.
    bool has_only_up_cards() const {
        const auto is_of_a_row = [](const std::string& cell) {
            return is_in_letters(cell) || !parse_rows(cell, {}).empty();
        };
        return columns.size() > 1 &&
               columns.size() == header.size() - first_place() - (header.back().empty() ? 1 : 0) &&
               std::ranges::none_of(std::span(header).first(first_place()), is_of_a_row);
    }
};

/// A table of surrenders need have only the up cards that matter.
std::optional<Grid> as_grid(Cells cells, char separator, Opponent opponent, Section section) {
    Grid grid{separator, std::move(cells), {}};
    for (std::size_t place = 0; place < grid.header.size(); ++place) {
        if (const auto column = parse_column(grid.header[place], opponent)) grid.columns.emplace_back(place, *column);
    }
    const auto is_there = [&](ChartHand column) {
        return std::ranges::count(grid.columns, column, &std::pair<std::size_t, ChartHand>::second) > 0;
    };
    const bool is_of_surrenders = grid.has_only_up_cards() && grid.heading().value_or(section) == Section::surrender;
    // Columns that count from 0 are places, and could be any up cards.
    if (std::ranges::count(grid.header, "0") > 0) return std::nullopt;
    return is_of_surrenders || std::ranges::all_of(Chart::columns(opponent), is_there) ? std::optional(grid)
                                                                                       : std::nullopt;
}

class Finder {
public:
    Finder(const LineReader& file, Opponent opponent) : file_(file), opponent_(opponent) {}

    std::vector<WrittenCell> run(std::span<const std::string> lines) {
        std::optional<std::int64_t> lost_row;
        for (const std::string& line : lines) {
            ++line_;
            if (found_.size() > most_cells) throw error("the file is far longer than any chart");
            is_in_other_table_ = !trim(line).empty() && (is_in_other_table_ || starts_other_table(line));
            if (take_header(line) || take_heading(line)) continue;
            const std::size_t cells_before = found_.size();
            take_row(line);
            if (found_.size() == cells_before && !lost_row && tells_of_a_hand(line, section_, is_in_optional_section()))
                lost_row = line_;
        }
        if (lost_row && !found_.empty())
            throw file_.error(
                "this row does not fit any header above it: give its table a column for each up card, with the hands "
                "down the side",
                lost_row);
        if (found_.empty() && has_unlabelled_rows_ && !grid_) throw file_.file_error(unlabelled_columns());
        return std::move(found_);
    }

private:
    Error error(std::string_view cause) const { return file_.error(cause, line_); }

    /// A chart is whole without pairs or surrenders, so nothing else would show that their rows had been passed over.
    bool is_in_optional_section() const {
        return is_under_its_heading_ && (section_ == Section::pairs || section_ == Section::surrender);
    }

    /// Its rule is not as wide as the header that we are under.
    bool starts_other_table(std::string_view line) const {
        if ((!grid_ && !list_) || line.find('|') == std::string_view::npos || !is_rule(line)) return false;
        return cut_line(line, '|').size() != (grid_ ? grid_->header : list_->header).size();
    }

    bool take_header(std::string_view line) {
        for (const char separator : std::string(csv_separators) + spaces) {
            const Cells cells = cut_line(line, separator);
            require_one_upright_table(cells);
            if (auto grid = as_grid(cells, separator, opponent_, section_)) {
                section_ = grid->heading().value_or(section_without_heading());
                grid_ = std::move(grid);
                list_.reset();
                is_in_other_table_ = false;
                return true;
            }
            // Below a grid, such a header is that of a legend or an example, unless a heading calls for more.
            const bool may_be_list = separator != spaces && (!grid_ || is_in_optional_section());
            if (auto list = may_be_list ? CellList::with_header(cells) : std::nullopt) {
                list_ = std::move(list);
                list_separator_ = separator;
                grid_.reset();
                is_in_other_table_ = false;
                return true;
            }
            has_unlabelled_rows_ = has_unlabelled_rows_ || looks_like_a_row(cells);
        }
        return false;
    }

    /// In Markdown, any heading ends the section of an earlier one that is no higher.
    bool take_heading(std::string_view line) {
        const std::size_t level = std::min(trim(line).find_first_not_of('#'), trim(line).size());
        const auto section = parse_heading(line);
        const bool ends_section = level > 0 && (section_level_ == 0 || level <= section_level_);
        if (section || ends_section) is_under_its_heading_ = section.has_value();
        if (section || (ends_section && section_level_ > 0 && found_.empty())) {
            section_ = section.value_or(Section::hard);
            section_level_ = level;
        }
        return section || level > 0;
    }

    void require_one_upright_table(const Cells& cells) const {
        const auto has = [&](std::string_view run, std::ptrdiff_t times) {
            return std::ranges::all_of(
                split(run, " "), [&](std::string_view title) { return std::ranges::count(cells, title) >= times; });
        };
        if (opponent_ == Opponent::dealer &&
            (has("11 12 13 14 15 16", 1) || has("2,2 3,3 7,7 8,8", 1) || has("22 33 77 88", 1)))
            throw error("the player's hands run across the top: turn the table, so that the up cards do");
        if (has("2 3 4 5 6 7 8 9", 2)) throw error("several tables stand side by side: put them one below another");
    }

    /// A table that follows another with no heading goes on with it, unless the hard totals are still to come.
    Section section_without_heading() const {
        const bool follows_its_like = !found_.empty() && found_.back().section == section_;
        const bool has_hard = std::ranges::count(found_, Section::hard, &WrittenCell::section) > 0;
        return follows_its_like && !has_hard ? Section::hard : section_;
    }

    void take_row(std::string_view line) {
        const Cells cells = cut_line(line, grid_ ? grid_->separator : list_separator_);
        if (is_in_other_table_ && std::ranges::count_if(cells, is_in_letters) < fewest_actions_in_a_row) return;
        if (grid_) take_grid_row(cells);
        if (list_) take_list_row(cells);
    }

    /// How many cells further right than its header the row stands: its label may have a space or a comma in it, or the
    /// header no corner.
    std::ptrdiff_t shift_of(const Cells& cells) const {
        const std::ptrdiff_t surplus = std::ssize(cells) - std::ssize(grid_->header);
        const std::size_t first = grid_->first_place();
        if (grid_->separator == spaces || (first == 0 && surplus > 0)) return surplus;
        const bool has_cut_label = surplus > 0 && first > 0 && !parse_cell(cells[first]) &&
                                   parse_rows(cells[first - 1] + "," + cells[first], {}).size() == 1;
        return has_cut_label ? 1 : 0;
    }

    std::string label_of(std::span<const std::string> left) {
        const std::size_t own_cells =
            grid_->separator == spaces ? 0 : std::max<std::size_t>(grid_->first_place(), 1) - 1;
        if (left.size() != own_cells + 1)
            return fmt::format("{}", fmt::join(left.subspan(std::min(own_cells, left.size())),
                                               grid_->separator == spaces ? " " : ","));
        const auto named = std::ranges::find(grid_->header, "hand", lower_case) - grid_->header.begin();
        const bool is_named = named < std::ssize(left) && !parse_heading(left[static_cast<std::size_t>(named)]);
        for (const std::string& cell : left.first(own_cells)) section_ = parse_heading(cell).value_or(section_);
        return is_named ? left[static_cast<std::size_t>(named)] : left.back();
    }

    bool is_a_header_but_for_a_column(const Cells& cells) const {
        std::set<std::optional<ChartHand>> columns;
        for (const std::string& cell : cells) columns.insert(parse_column(cell, opponent_));
        return columns.size() + 1 >= Chart::columns(opponent_).size();
    }

    void take_grid_row(Cells cells) {
        const std::ptrdiff_t shift = shift_of(cells);
        const std::ptrdiff_t label_cells = static_cast<std::ptrdiff_t>(grid_->first_place()) + shift;
        const bool is_row = looks_like_a_row(cells);
        if (label_cells < 1 && (!is_row || std::ranges::any_of(cells, is_count))) return;
        if (label_cells < 1 && !is_action(cells.front()))
            throw error(fmt::format("this row has too few cells for the {} columns", grid_->columns.size()));
        if (label_cells < 1) throw error(unlabelled);
        cells.resize(std::max(cells.size(),
                              grid_->header.size() + static_cast<std::size_t>(std::max<std::ptrdiff_t>(shift, 0))));

        const std::string label = label_of(std::span(cells).first(static_cast<std::size_t>(label_cells)));
        const auto text_at = [&](std::size_t place) {
            return cells[static_cast<std::size_t>(static_cast<std::ptrdiff_t>(place) + shift)];
        };
        const auto any_cell = [&](auto is_so) {
            return std::ranges::any_of(grid_->columns,
                                       [&](const auto& column) { return is_so(text_at(column.first)); });
        };
        const bool is_hand = !parse_rows(label, {section_}).empty();
        const bool is_blank = !any_cell([](const std::string& text) { return !text.empty(); });
        if (!is_row && (is_blank || grid_->separator == spaces || !is_hand)) return;  // a note, a legend or a rule
        if (!any_cell(is_in_letters) && (!is_hand || any_cell(is_fraction))) {
            if (is_a_header_but_for_a_column(cells))
                throw error("this looks like a header, but has not the columns " + columns_text(opponent_));
            return;  // odds, or a count's tags
        }
        if (label.empty()) throw error(unlabelled);
        for (const auto& [place, column] : grid_->columns)
            found_.push_back({line_, section_, label, grid_->header[place], column, text_at(place)});
    }

    void take_list_row(Cells cells) try {
        if (auto cell = list_->cell_in(std::move(cells), section_, opponent_))
            found_.emplace_back(std::move(*cell)).line = line_;
    } catch (const Error& refusal) {
        throw error(refusal.what());
    }

    std::string unlabelled_columns() const {
        return fmt::format(
            "its columns are not labelled {}, as these rules need, and charts put them in different orders: add a "
            "header row, and name each row's hand",
            columns_text(opponent_));
    }

    static constexpr std::string_view unlabelled =
        "this row has no label, and charts put their rows in different orders: begin it with its hand, such as 16, A7 "
        "or 88";

    const LineReader& file_;
    Opponent opponent_;
    std::int64_t line_ = 0;
    Section section_ = Section::hard;
    std::size_t section_level_ = 0;  ///< The number of `#` before its heading.
    bool is_under_its_heading_ = false;
    std::optional<Grid> grid_;
    std::optional<CellList> list_;
    char list_separator_ = ',';
    bool is_in_other_table_ = false;
    bool has_unlabelled_rows_ = false;
    std::vector<WrittenCell> found_;
};

}  // namespace

std::vector<WrittenCell> cells_in_tables(const LineReader& file, std::span<const std::string> lines,
                                         Opponent opponent) {
    return Finder(file, opponent).run(lines);
}

}  // namespace blackjack
