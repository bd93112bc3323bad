// Rounds as CSV, a row each: what `export --format csv` writes and `check` reads.
#pragma once

#include <optional>
#include <string>

#include "blackjack/table.hpp"
#include "engine/checking/foreign_hand.hpp"
#include "store/exchange/csv.hpp"

namespace blackjack {

std::string hands_header();
/// For a finished round, with its choices as letters.
std::string hands_line(RoundNumber round, Timestamp started, const Table& table, std::string_view actions,
                       std::string_view seed);

struct HandsRow {
    std::int64_t line = 0;
    ForeignHand hand{};
    std::string unreadable{};  ///< Why the row is no hand, if it is none.
};

class HandsReader {
public:
    /// Throws Error if the columns are not there.
    explicit HandsReader(const std::filesystem::path& file);

    std::optional<HandsRow> next();

private:
    ForeignHand parse(const Cells& cells) const;

    CsvReader csv_;
    std::size_t player_;
    std::size_t dealer_;
    std::size_t outcome_;
    std::optional<std::size_t> actions_;
};

}  // namespace blackjack
