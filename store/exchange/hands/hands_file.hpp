// Rounds as CSV, with a row for each box: what `export --format csv` writes and `check` reads.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "blackjack/table.hpp"
#include "engine/checking/foreign_hand.hpp"
#include "store/exchange/csv.hpp"

namespace blackjack {

/// A table of several boxes has one more column.
std::string hands_header(const Rules& rules);
/// For one box of a finished round, with its choices as letters.
std::string hands_line(RoundNumber round, Timestamp started, const Table& table, const BoxView& box,
                       std::string_view actions, std::string_view seed);

struct HandsRow {
    std::int64_t line = 0;
    ForeignHand hand{};
    std::string unreadable{};  ///< Why the row is no hand, if it is none.
    std::string round{};       ///< As the file names it, if it does.
};

class HandsReader {
public:
    /// Throws Error if the columns are not there. A `box` column counts only if the rules have several.
    HandsReader(const std::filesystem::path& file, const Rules& rules);

    /// The rows of the next round, which go on for as long as their boxes rise. Empty at the end.
    std::vector<HandsRow> next_round();

private:
    std::optional<HandsRow> next_row();
    ForeignHand parse(const Cells& cells) const;

    CsvReader csv_;
    std::size_t player_;
    std::size_t dealer_;
    std::size_t outcome_;
    std::optional<std::size_t> actions_;
    std::optional<std::size_t> box_;
    std::optional<std::size_t> round_;
    std::optional<HandsRow> waiting_;
};

}  // namespace blackjack
