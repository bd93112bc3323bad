// Games as flat tables, with one value in a cell. docs/logs.md lists the columns.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include <blackjack/grading.hpp>
#include <blackjack/games.hpp>

namespace blackjack {

enum class TableKind : std::uint8_t { rounds, hands, decisions };

template <>
struct Names<TableKind> {
    static constexpr auto all = std::to_array<std::string_view>({"rounds", "hands", "decisions"});
};

/// Text is only ever our own words.
using TableValue = std::variant<std::monostate, bool, std::int64_t, double, Money, std::string>;
using TableRow = std::vector<std::pair<std::string_view, TableValue>>;

class TableMaker {
public:
    /// Only decisions are graded, and only with a yardstick.
    TableMaker(TableKind kind, std::optional<Yardstick> yardstick) : kind_(kind), grader_(std::move(yardstick)) {}

    std::vector<std::string_view> columns();
    /// None for a round that is open or damaged. After damage in its shoe, counts and grades are left empty.
    std::vector<TableRow> rows_of(GameId game, const CheckedRound& checked);

private:
    std::vector<TableRow> rows_of(GameId game, const Round& round, bool shoe_is_sound);

    TableKind kind_;
    std::optional<RoundGrader> grader_;
};

}  // namespace blackjack
