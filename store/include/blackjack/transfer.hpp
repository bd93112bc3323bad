// Games into and out of a database: logs, excerpts, flat tables and backups.
#pragma once

#include <blackjack/grading.hpp>
#include <blackjack/verify.hpp>

namespace blackjack {

struct Imported {
    GameId game{};
    bool is_new = false;
    bool was_sealed = true;
    Seq events_added = 0;
    RoundNumber rounds_added = 0;
    Receipt receipt{};            ///< The log's last.
    SharedDamage damaged_twin{};  ///< Why a stored game that starts alike parts from the log, if damage is why.
    bool dropped_open_round =
        false;  ///< In a fair game of format 2 it is not signed, so anybody could have written it.
};

/// Replays the log and, only if it has no fault, stores what the database lacks of it in one transaction.
/// Nor does it store anything if the game that has the log's events is damaged: the report is then of that game.
/// Nor if a fair log parts from a stored game with its commitment: the report then has that as a fault of `receipt`.
/// "-" is standard input. Once it is storing, a stop undoes all of that.
std::variant<Imported, Report> import_log(
    const std::filesystem::path& log, const std::filesystem::path& database_file, const Watch& watch = {},
    const std::function<void()>& before_storing = [] {});

/// It is sound; or it is as it was sealed and only breaks the rules, which makes a test.
bool can_be_excerpted(const CheckedRound& checked);

/// A finished round as the log of a one-round stacked game, which gives away no other card. Throws Error for an open
/// round, and Damage for one that cannot be excerpted.
std::string excerpt_log(const Game& game, const CheckedRound& checked);

/// The same for a finished round that was never recorded, and so has no origin. `after` is the state that it ends in.
std::string unrecorded_round_log(const State& after, StartedBy started_by, Timestamp started,
                                 std::span<const Event> round);

// Games as flat tables, with one value in a cell. docs/logs.md lists the columns.

enum class TableKind : std::uint8_t { rounds, hands, decisions };

template <>
struct Names<TableKind> {
    static constexpr auto all = std::to_array<std::string_view>({"rounds", "hands", "decisions"});
};

using TableValue = std::variant<std::monostate, bool, std::int64_t, double, Money, std::string>;
using TableRow = std::vector<std::pair<std::string_view, TableValue>>;

/// A row as a line of either kind, with its line feed, and the titles of its cells as one.
std::string csv_line(const TableRow& row);
std::string json_line(const TableRow& row);
std::string csv_header(const TableRow& row);

/// The table that `check` reads: a row for each box of a finished round, with its cards and choices.
std::vector<TableRow> card_rows(const Round& round, std::string_view seed);
TableRow sample_card_row(const Rules& rules);

/// `with_cards` adds both sides' cards and, to a decision, the legal actions and the unseen cards.
enum class TableDetail : std::uint8_t { totals, with_cards };

class TableMaker {
public:
    /// Only decisions are graded, and only with a yardstick.
    TableMaker(TableKind kind, std::optional<Yardstick> yardstick, TableDetail detail = TableDetail::totals)
        : kind_(kind), detail_(detail), grader_(std::move(yardstick)) {}

    /// The rows name their own cells, so that a title cannot drift from its value. An empty table still needs a header.
    TableRow sample_row();
    /// None for a round that is open or damaged. After damage in its shoe, counts and grades are left empty.
    std::vector<TableRow> rows_of(GameId game, const CheckedRound& checked);

private:
    std::vector<TableRow> rows_of(GameId game, const Round& round, bool shoe_is_sound);

    TableKind kind_;
    TableDetail detail_;
    std::optional<RoundGrader> grader_;
};

// A copy of a database that can be relied on, made while others may be writing it.

/// It replaces only an earlier copy of that database. Throws Error for any other file, and for one that is in use.
OutputFile backup_file(const std::filesystem::path& file, const std::filesystem::path& database,
                       const Watch& watch = {});

/// Gives the copy's report. If that has a fault, nothing is written.
Report back_up(const std::filesystem::path& database, OutputFile& backup, const Watch& watch = {});

}  // namespace blackjack
