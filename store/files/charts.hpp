// Reading charts and plans as people write them.
#pragma once

#include <blackjack/strategy.hpp>

#include "store/system/files.hpp"

namespace blackjack {

/// What a heading says of the rows under it.
enum class Section : std::uint8_t { hard, soft, pairs, surrender };

/// "Soft totals", "## PAIR SPLITTING". A title that only mentions such a word is no heading.
std::optional<Section> parse_heading(std::string_view text);

/// "10", "Q", "Ace", "11"; against a rival, "H12" or "S17".
std::optional<ChartHand> parse_column(std::string_view text, Opponent opponent);

/// How to read a row's label that is only a number.
struct RowContext {
    Section section = Section::hard;
    bool pairs_are_totals = false;  ///< "16" for two eights.
};

/// The hands of a label such as "16", "A,7", "TT", "5-8" or "17+". It may name some that cannot occur, such as hard 3.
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

inline constexpr std::string_view cells_to_use = "use H, S, Dh, Ds, Rh, Rs, or for a pair P, Ph, Rp, Y or N";

// Finds a chart's cells in a file: in one table or several, or on a row each.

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

// Counting plans in TOML. docs/counting.md describes the keys.

inline constexpr std::string_view built_in_plan_name = "hi-lo";

/// What becomes of a plan's bets. They are checked even if they are not used.
enum class PlanBets : std::uint8_t { unused, every_round, may_sit_out };

/// Throws Error naming the line and the key.
Strategy read_plan_file(const std::filesystem::path& file, const Rules& rules, PlanBets bets);

/// Its indexes are made to suit the rules. Throws Error against a rival.
Strategy built_in_plan(const Rules& rules, PlanBets bets);

}  // namespace blackjack
