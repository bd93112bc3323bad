// Reading charts and plans as people write them.
#pragma once

#include <blackjack/strategy.hpp>

#include "store/files/csv.hpp"

namespace blackjack {

/// What a heading says of the rows under it.
enum class Section : std::uint8_t { hard, soft, pairs, surrender };

/// "Soft totals", "## PAIR SPLITTING". A title that only mentions such a word is no heading.
std::optional<Section> parse_heading(std::string_view text);

/// "10", "Q", "Ace", "11"; against a rival, "H12" or "S17".
std::optional<ChartHand> parse_column(std::string_view text, Opponent opponent);

/// "2 to A"
std::string columns_text(Opponent opponent);

/// How to read a row's label that is only a number.
struct RowContext {
    Section section = Section::hard;
    bool pairs_are_totals = false;  ///< "16" for two eights.
};

/// The hands of a label such as "16", "A,7", "TT", "5-8", "17+" or "13 (A,2)". It may name some that cannot occur, such
/// as hard 3.
std::vector<ChartHand> parse_rows(std::string_view text, RowContext context);

/// Whether the label is a number among pairs that can only be their total.
bool is_total_of_pair(std::string_view text, Section section);

struct CellMeaning {
    enum class Kind : std::uint8_t { advice, yes, no, blank };
    Kind kind = Kind::advice;
    std::optional<Advice> advice{};
    /// It splits only where split hands may double. Otherwise it is `advice`, or with none the total is played.
    bool splits_if_doubling = false;

    /// Whether it can stand in this row: only a pair's may be about splitting.
    bool suits(ChartHand row) const;
    /// Nothing for a pair that is played by its total.
    std::optional<Advice> under(const Rules& rules) const;
    bool operator==(const CellMeaning&) const = default;
};

std::optional<CellMeaning> parse_cell(std::string_view text);
/// An action in letters; and that or a program's number for one.
bool is_in_letters(std::string_view text);
bool is_action(std::string_view text);
/// "+3", "-1", "4+"
bool is_count(std::string_view text);

/// Whether a column's title has one of these words, which have spaces between them.
bool title_mentions(std::string_view title, std::string_view words);

inline constexpr std::string_view cells_to_use = "use H, S, Dh, Ds, Rh, Rs, or for a pair P, Ph, Rp, Y or N";
inline constexpr std::string_view index_plays_need_a_plan =
    "it is a table of index plays, and no chart: those belong in a plan, which is a .toml file such as hi-lo.toml";

// Finds a chart's cells in a file: in one table or several, on a row each, or in JSON.

struct WrittenCell {
    std::int64_t line = 0;  ///< 0 in JSON.
    Section section = Section::hard;
    std::string row;           ///< Its label, as it is written.
    std::string column_label;  ///< Likewise: `J` and `Q` are one column.
    ChartHand column;
    std::string text;
};

/// The header of a table with a row for each cell.
struct CellList {
    Cells header;
    std::size_t column_place = 0;
    std::size_t action_place = 0;

    static std::optional<CellList> with_header(const Cells& cells);
    /// Nothing for a note. Throws Error for an unknown up card.
    std::optional<WrittenCell> cell_in(Cells row, Section section, Opponent opponent) const;
};

/// `file` is for messages. Throws Error if a row does not fit its header, or nothing is labelled.
std::vector<WrittenCell> cells_in_tables(const LineReader& file, std::span<const std::string> lines, Opponent opponent);
/// Throws Error if the text is not JSON, or a hand's actions are not labelled.
std::vector<WrittenCell> cells_in_json(std::string_view text, Opponent opponent);

/// Of a file that could not be read as a chart: why, if it is some other thing that we know. Otherwise it is empty.
std::string_view what_else_it_is(std::span<const std::string> lines);

// Counting plans in TOML. docs/counting.md describes the keys.

/// What becomes of a plan's bets. They are checked even if they are not used.
enum class PlanBets : std::uint8_t { unused, every_round, may_sit_out };

/// Throws Error naming the line and the key.
Strategy read_plan_file(const std::filesystem::path& file, const Rules& rules, PlanBets bets);
/// Those that it names, on top of the usual ones for counting.
Rules rules_in_plan_file(const std::filesystem::path& file);

}  // namespace blackjack
