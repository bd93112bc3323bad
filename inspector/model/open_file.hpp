// One open file: the audit, the statistics and the search that cover all its games.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "inspector/model/file/game_list.hpp"
#include "inspector/model/jobs/file_audit.hpp"
#include "inspector/model/file_jobs.hpp"
#include "inspector/model/jobs/statistics.hpp"
#include "store/system/files.hpp"

namespace blackjack::inspector {

/// What the pane with tabs lists. The usual is a game's rounds, or beside the list of games the findings.
/// Mistakes are listed only beside a game.
enum class Tab : std::uint8_t { usual, mistakes, matches, faults };

class OpenFile {
public:
    OpenFile(GameFile file, Yardstick yardstick, Wake wake);

    const GameFile& file() const { return file_; }
    std::string title() const { return display_name(file_.path().filename()); }
    const AuditReport& audit() const { return audit_.report(); }
    GameList& games() { return games_; }
    const GameList& games() const { return games_; }

    /// Audits the file again if it has been written to, and says whether it does. While a game is followed or played,
    /// only what is new is checked; the rest waits until that stops.
    bool notice_writes(bool is_live);
    /// Takes in the workers' news.
    void collect();
    bool busy() const;
    void check_receipt(const Receipt& receipt) { audit_.check_receipt(receipt); }

    /// Null until they are started.
    const Statistics* statistics() const { return statistics_.get(); }
    bool statistics_are_stale() const { return statistics_ && statistics_stamp_ != stamp_; }
    void start_statistics();
    /// Starts them once every game has a verdict, unless they have been started or would take minutes.
    void offer_statistics();

    /// Null while there is none.
    const Search* search() const { return search_.get(); }
    /// An empty query ends the search. Throws QueryError.
    void start_search(std::string_view query);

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
    GameFile::Stamp stamp_;
    GameFile::Stamp wholly_audited_stamp_ = stamp_;
    GameFile::Stamp statistics_stamp_;
    FileAudit audit_;
    GameList games_;
    std::optional<Fault> current_fault_;
    std::unique_ptr<Statistics> statistics_;
    std::unique_ptr<Search> search_;
};

}  // namespace blackjack::inspector
