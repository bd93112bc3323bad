#include <fmt/format.h>
#include <fmt/ranges.h>

#include "store/files/charts.hpp"
#include "store/files/csv.hpp"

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

bool is_action(const std::string& cell) {
    const auto meaning = parse_cell(cell);
    return meaning ? meaning->kind != CellMeaning::Kind::blank : parse_integer(cell).has_value();
}

bool looks_like_a_row(const Cells& cells) {
    const auto actions = std::ranges::count_if(cells, is_action);
    return actions >= fewest_actions_in_a_row && 2 * actions > std::ssize(cells) - std::ranges::count(cells, "");
}

/// A header with a column for each of the opponent's hands.
struct Grid {
    char separator;
    Cells header;
    std::vector<std::pair<std::size_t, ChartHand>> columns;

    std::size_t first_place() const { return columns.front().first; }
};

std::optional<Grid> as_grid(Cells cells, char separator, Opponent opponent) {
    Grid grid{separator, std::move(cells), {}};
    for (std::size_t place = 0; place < grid.header.size(); ++place) {
        if (const auto column = parse_column(grid.header[place], opponent)) grid.columns.emplace_back(place, *column);
    }
    const auto is_there = [&](ChartHand column) {
        return std::ranges::count(grid.columns, column, &std::pair<std::size_t, ChartHand>::second) > 0;
    };
    // Columns that count from 0 are places, and could be any up cards.
    if (!std::ranges::all_of(Chart::columns(opponent), is_there) || std::ranges::count(grid.header, "0") > 0)
        return std::nullopt;
    return grid;
}

bool mentions(const std::string& title, std::string_view words) {
    // Short words must stand alone: "group" is not "up".
    const std::string text = as_identifier(title);
    return std::ranges::any_of(split(words, " "), [&](std::string_view word) {
        return word.size() > 3 ? text.find(word) != std::string::npos : std::ranges::count(split(text, "_."), word) > 0;
    });
}

/// A header for a file with a row for each cell.
struct List {
    char separator;
    Cells header;
    std::size_t column_place;
    std::size_t action_place;
};

constexpr std::string_view words_for_the_hand = "player hand total sum pair soft ace type group kind category";

std::optional<List> as_list(const Cells& cells, char separator) {
    const auto place_of = [&](std::string_view words) {
        return static_cast<std::size_t>(
            std::ranges::find_if(cells, [&](const std::string& title) { return mentions(title, words); }) -
            cells.begin());
    };
    List list{separator, cells, place_of("dealer up upcard rival"), place_of("action move decision advice strategy")};
    const bool is_sentence =
        std::ranges::any_of(cells, [](const std::string& title) { return split(title, " ").size() > 3; });
    if (separator == spaces || is_sentence || cells.size() < 3 || list.column_place == list.action_place ||
        std::max({list.column_place, list.action_place, place_of(words_for_the_hand)}) == cells.size())
        return std::nullopt;
    return list;
}

class Finder {
public:
    Finder(LineReader& lines, Opponent opponent) : lines_(lines), opponent_(opponent) {}

    std::vector<WrittenCell> run() {
        while (const auto line = lines_.next()) {
            if (!grid_ && !list_ && lines_.number() > most_title_lines) break;
            if (found_.size() > most_cells) throw lines_.error("the file is far longer than any chart");
            if (take_header(*line)) continue;
            if (const auto section = parse_heading(*line)) {
                section_ = *section;
            } else if (!trim(*line).starts_with('#')) {
                take_row(*line);
            }
        }
        if (!grid_ && !list_) throw lines_.file_error(why_no_header());
        return std::move(found_);
    }

private:
    bool take_header(std::string_view line) {
        for (const char separator : std::string(csv_separators) + spaces) {
            const Cells cells = cut_line(line, separator);
            require_one_upright_table(cells);
            if (auto grid = as_grid(cells, separator, opponent_)) {
                const auto corner = std::span(cells).first(grid->first_place());
                section_ = parse_heading(fmt::format("{}", fmt::join(corner, " "))).value_or(section_without_heading());
                grid_ = std::move(grid);
                list_.reset();
                return true;
            }
            if (auto list = grid_ ? std::nullopt : as_list(cells, separator)) {
                list_ = std::move(list);
                return true;
            }
            has_unlabelled_rows_ = has_unlabelled_rows_ || looks_like_a_row(cells);
        }
        return false;
    }

    void require_one_upright_table(const Cells& cells) const {
        const auto has = [&](std::string_view run, std::ptrdiff_t times) {
            return std::ranges::all_of(
                split(run, " "), [&](std::string_view title) { return std::ranges::count(cells, title) >= times; });
        };
        if (opponent_ == Opponent::dealer && has("11 12 13 14 15 16", 1))
            throw lines_.error("the player's hands run across the top: turn the table, so that the up cards do");
        if (has("2 3 4 5 6 7 8 9", 2))
            throw lines_.error("several tables stand side by side: put them one below another");
    }

    /// A table that follows another with no heading goes on with it, unless the hard totals are still to come.
    Section section_without_heading() const {
        const bool follows_its_like = !found_.empty() && found_.back().section == section_;
        const bool has_hard = std::ranges::count(found_, Section::hard, &WrittenCell::section) > 0;
        return follows_its_like && !has_hard ? Section::hard : section_;
    }

    void take_row(std::string_view line) {
        if (grid_) take_grid_row(cut_line(line, grid_->separator));
        if (list_) take_list_row(cut_line(line, list_->separator));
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

    void take_grid_row(Cells cells) {
        const std::ptrdiff_t shift = shift_of(cells);
        const std::ptrdiff_t label_cells = static_cast<std::ptrdiff_t>(grid_->first_place()) + shift;
        const bool is_row = looks_like_a_row(cells);
        if (label_cells < 1 && !is_row) return;
        if (label_cells < 1 && !is_action(cells.front()))
            throw lines_.error(fmt::format("this row has too few cells for the {} columns", grid_->columns.size()));
        if (label_cells < 1) throw lines_.error(unlabelled);
        cells.resize(std::max(cells.size(),
                              grid_->header.size() + static_cast<std::size_t>(std::max<std::ptrdiff_t>(shift, 0))));

        const std::string label = label_of(std::span(cells).first(static_cast<std::size_t>(label_cells)));
        const auto text_at = [&](std::size_t place) {
            return cells[static_cast<std::size_t>(static_cast<std::ptrdiff_t>(place) + shift)];
        };
        const bool is_blank =
            std::ranges::all_of(grid_->columns, [&](const auto& column) { return text_at(column.first).empty(); });
        if (!is_row && (is_blank || grid_->separator == spaces || parse_rows(label, {section_}).empty()))
            return;  // a note, a legend or a rule
        if (label.empty()) throw lines_.error(unlabelled);
        for (const auto& [place, column] : grid_->columns)
            found_.push_back({lines_.number(), section_, label, grid_->header[place], column, text_at(place)});
    }

    /// A cell of a list's row that tells of the player's hand.
    static void describe_hand(const std::string& title, const std::string& value, WrittenCell& cell,
                              bool& is_soft_pair) {
        const std::string word = lower_case(value);
        if (word.empty() || is_among(word, "na n/a nan none null -") || !mentions(title, words_for_the_hand)) return;
        const bool is_flag = mentions(title, "pair soft ace") && !mentions(title, "rank card value total") &&
                             is_among(word, "0 1 true false yes no y n");
        if (const auto section = parse_heading(value)) {
            cell.section = *section;
        } else if (is_flag) {
            if (!is_among(word, "1 true yes y")) return;
            const Section flagged = mentions(title, "pair") ? Section::pairs : Section::soft;
            is_soft_pair = is_soft_pair || (cell.section != Section::hard && cell.section != flagged);
            cell.section = is_soft_pair ? Section::pairs : flagged;
        } else if (mentions(title, "pair")) {
            cell.row = value + "," + value;
        } else if (cell.row.empty()) {
            cell.row = value;
        }
    }

    void take_list_row(Cells cells) {
        cells.resize(list_->header.size());
        const std::string& up = cells[list_->column_place];
        const auto column = parse_column(up, opponent_);
        WrittenCell cell{lines_.number(), section_, "", up, column.value_or(ChartHand{}), cells[list_->action_place]};
        if (!column && !is_action(cell.text)) return;
        if (!column) throw lines_.error("unknown up card " + quote(up));
        bool is_soft_pair = false;
        for (std::size_t place = 0; place < cells.size(); ++place) {
            if (place != list_->column_place && place != list_->action_place)
                describe_hand(list_->header[place], cells[place], cell, is_soft_pair);
        }
        if (is_soft_pair && cell.row == "12") cell.row = "A,A";  // and not two sixes
        found_.push_back(std::move(cell));
    }

    std::string why_no_header() const {
        const auto columns = Chart::columns(opponent_);
        const std::string wanted =
            fmt::format("{} to {}", column_label(opponent_, columns.front()), column_label(opponent_, columns.back()));
        if (has_unlabelled_rows_)
            return fmt::format(
                "its columns are not labelled {}, as these rules need, and charts put them in different orders: add a "
                "header row, and name each row's hand",
                wanted);
        return fmt::format(
            "found no header row: it needs the columns {} under these rules; or columns for the hand, the dealer's "
            "card and the action",
            wanted);
    }

    static constexpr std::string_view unlabelled =
        "this row has no label, and charts put their rows in different orders: begin it with its hand, such as 16, A7 "
        "or 88";

    LineReader& lines_;
    Opponent opponent_;
    Section section_ = Section::hard;
    std::optional<Grid> grid_;
    std::optional<List> list_;
    bool has_unlabelled_rows_ = false;
    std::vector<WrittenCell> found_;
};

}  // namespace

std::vector<WrittenCell> find_cells(LineReader& lines, Opponent opponent) { return Finder(lines, opponent).run(); }

}  // namespace blackjack
