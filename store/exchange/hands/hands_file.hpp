// Reads rounds from CSV with a row for each box, ours or another program's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <blackjack/foreign_hands.hpp>
#include "store/exchange/hands/amounts.hpp"
#include "store/exchange/hands/hand_columns.hpp"

namespace blackjack {

struct HandsRow {
    std::int64_t line = 0;
    ForeignHand hand{};
    std::string unreadable{};  ///< Why the row is no hand, if it is none.
    std::string round{};       ///< As the file names it, if it does.
};

class HandsReader {
public:
    /// Throws Error if the columns are not there. A `box` column counts only if the rules have several.
    HandsReader(const std::filesystem::path& file, const Rules& rules, const ColumnNames& names = {});

    /// The rows of the next round, which go on for as long as their boxes rise. Empty at the end.
    std::vector<HandsRow> next_round();

    /// Of the rows so far. A column that was checked in part says so in brackets.
    std::vector<std::string> unchecked_columns() const;

private:
    std::optional<HandsRow> next_row();
    ForeignHand parse(const Cells& cells);
    void parse_result(const Cells& cells, ForeignHand& hand);
    /// Empty if there is no such column.
    std::string text_of(const Cells& cells, Role role) const;
    std::string title_of(Role role) const;
    void note_decimal_mark(const Cells& cells);
    std::optional<double> amount_of(const Cells& cells, Role role) const;

    std::optional<HandColumns> columns_;  ///< Until the header is found, the likeliest line's.
    CsvReader csv_;
    std::optional<HandsRow> waiting_;
    std::optional<DecimalMark> decimal_mark_;  ///< As the latest amount that tells has it.
    bool has_unknown_reason_ = false;
    bool has_amount_as_outcome_ = false;
    bool has_net_without_stake_ = false;
};

}  // namespace blackjack
