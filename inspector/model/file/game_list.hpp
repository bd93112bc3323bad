// The table of a file's games: its cells, its order and its selection.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inspector/model/file_audit.hpp"
#include "inspector/model/jobs/statistics.hpp"

namespace blackjack::inspector {

enum class Column : std::uint8_t { game, started, rules, rounds, result, luck, accuracy, verdict };

inline constexpr std::array all_columns{Column::game,   Column::started, Column::rules,    Column::rounds,
                                        Column::result, Column::luck,    Column::accuracy, Column::verdict};

struct GameRow {
    AuditedGame audited;
    std::optional<Figures> figures{};  ///< Once the statistics have got to it, unless it is faulty.
    bool has_finding = false;

    /// Whether its rounds and result are the whole game's.
    bool is_counted() const { return audited.verdict != Verdict::checking && audited.verdict != Verdict::faulty; }
    bool is_open() const { return is_counted() && audited.is_open; }
    std::string cell(Column column) const;
};

class GameList {
public:
    void fill(const AuditReport& audit, const StatisticsReport& statistics);

    /// By number.
    const std::vector<GameRow>& rows() const { return rows_; }
    const GameRow& in_order(std::size_t position) const { return rows_[order_.at(position)]; }

    Column sorted_by() const { return column_; }
    bool is_descending() const { return descending_; }
    /// The same column again turns the order round. Rows with nothing in the column go last.
    void sort_by(Column column);
    void sort_by_neighbour(int direction);

    /// The selection stays with its game, wherever that is sorted to.
    GameId selected() const { return selected_; }
    std::size_t selected_position() const;
    void select(GameId game) { selected_ = game; }
    void move_selection(std::int64_t rows);

    std::int64_t rows_in_a_page = 15;

private:
    void sort();

    std::vector<GameRow> rows_;
    std::vector<std::size_t> order_;
    Column column_ = Column::game;
    bool descending_ = true;
    GameId selected_{};
};

}  // namespace blackjack::inspector
