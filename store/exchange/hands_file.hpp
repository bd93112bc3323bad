// Rounds as CSV, a row each: what `export --format csv` writes and `check` reads.
#pragma once

#include <optional>
#include <string>

#include "engine/checking/foreign_hand.hpp"
#include "store/exchange/csv.hpp"
#include "store/rounds/round_reader.hpp"

namespace blackjack {

std::string hands_header();
/// For a finished round.
std::string hands_line(const Round& round, std::string_view seed);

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
