#pragma once

#include "model/file_audit.hpp"
#include "model/file_jobs.hpp"
#include "model/write_watch.hpp"

namespace blackjack::inspector {

// The table of a file's games: its cells, its order and its selection.

enum class Column : std::uint8_t { game, started, label, rounds, bets, result, luck, accuracy, verdict, rules };

inline constexpr int column_count = static_cast<int>(Column::rules) + 1;

struct GameRow {
    AuditedGame audited;
    std::optional<Figures> figures{};  ///< Once the statistics have got to it, unless it is faulty.
    bool has_finding = false;

    /// Whether its rounds and result are the whole game's.
    bool is_counted() const { return audited.verdict != Verdict::checking && audited.verdict != Verdict::faulty; }
    bool is_open() const { return is_counted() && audited.is_open; }
    std::string cell(Column column, Zone zone = Zone::local) const;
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
    void reverse() { sort_by(column_); }

    /// The selection stays with its game, wherever that is sorted to. Until one is made, it is the newest.
    GameId selected() const { return chosen_.value_or(rows_.empty() ? GameId{} : rows_.back().audited.game); }
    std::size_t selected_position() const;
    void select(GameId game) { chosen_ = game; }
    void move_selection(std::int64_t rows);
    void turn_page(int direction) { move_selection(direction * rows_in_a_page); }
    void go_to_end(int direction) { move_selection(direction * std::ssize(rows_)); }

    std::int64_t rows_in_a_page = 15;

private:
    void sort();

    std::vector<GameRow> rows_;
    std::vector<std::size_t> order_;
    Column column_ = Column::game;
    bool descending_ = true;
    std::optional<GameId> chosen_;
};

// One open file: the audit, the statistics and the search that cover all its games.

/// What the pane with tabs lists. The usual is a game's rounds, or beside the list of games the statistics.
enum class Tab : std::uint8_t { usual, mistakes, matches, damage };

class OpenFile {
public:
    OpenFile(GameFile file, Yardstick yardstick, Wake wake);

    const GameFile& file() const { return file_; }
    std::string title() const { return display_name(file_.path().filename()); }
    const AuditReport& audit() const { return audit_.report(); }
    GameList& games() { return games_; }
    const GameList& games() const { return games_; }

    /// Has the audit keep up with what is written to the file, and says whether anything was.
    bool notice_writes(Clock::time_point moment);
    /// When that is next due.
    std::optional<Clock::time_point> next_check() const { return audit_.next_check(); }
    /// Takes in the workers' news.
    void collect();
    bool busy() const;

    /// Null until they are started.
    const Statistics* statistics() const { return statistics_.get(); }
    bool statistics_are_stale() const { return statistics_ && statistics_stamp_ != stamp_; }
    void start_statistics();
    /// Starts them once every game has a verdict, unless they have been started or would take minutes.
    void offer_statistics();

    /// Null while there is none.
    const Search* search() const { return search_.get(); }
    const std::string& query() const { return query_; }
    /// An empty query ends the search. The audit checks any receipt in it. Throws QueryError.
    void start_search(std::string query, Zone zone);

    /// Where the fault that was last gone to stands in the audit's list, which may have grown since.
    std::optional<std::size_t> current_fault() const;
    void set_current_fault(std::size_t index) { current_fault_ = audit().faults.at(index); }

    Tab tab = Tab::usual;
    std::size_t current_finding = 0;
    std::size_t last_match = 0;  ///< The one that was last gone to.

private:
    GameFile file_;
    Yardstick yardstick_;
    Wake wake_;
    std::unique_ptr<WriteWatch> watch_;  ///< Null for the demo.
    GameFile::Stamp stamp_;
    GameFile::Stamp statistics_stamp_;
    FileAudit audit_;
    GameList games_;
    std::optional<Fault> current_fault_;
    std::unique_ptr<Statistics> statistics_;
    std::string query_;
    std::unique_ptr<Search> search_;
};

// What the statistics pane lists: each finding, and then each test that has none.

struct ShownFinding {
    Test test{};
    Answer answer{};
    std::optional<GameId> game;
    double p = 1;
    const Suspicion* what = nullptr;  ///< It lives until the file's next `collect`.

    /// "Game 7: hole card"
    std::string title() const;
    /// How it bears on the test's question, in whole sentences.
    std::string explanation() const;
};

/// Empty until the statistics are done.
std::vector<ShownFinding> show_findings(const OpenFile& open_file);

}  // namespace blackjack::inspector
