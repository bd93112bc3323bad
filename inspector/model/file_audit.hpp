// `verify` for the open file, in the background, and what it has found so far.
#pragma once

#include <blackjack/games.hpp>

#include "model/job.hpp"

namespace blackjack::inspector {

/// `unproved` is a fair game with no fault whose last shoe is not disclosed.
enum class Verdict : std::uint8_t { faulty, checking, unsealed, unproved, empty, verified };

struct AuditedGame {
    GameId game{};
    Verdict verdict = Verdict::checking;

    std::int64_t fault_count = 0;
    Tally tally{};                               ///< Unless it is faulty.
    std::shared_ptr<const std::string> rules{};  ///< Null, like the time, unless its start is sound.
    std::optional<Timestamp> started{};
    bool is_open = false;  ///< Its last round waits for a decision.
    std::string label{};
    Money result{};  ///< The player's: of their own box, if they have one.
    BetRange bets{};
};

struct AuditReport {
    std::vector<AuditedGame> games;  ///< By number.
    std::vector<Fault> faults;       ///< Game by game, and then the file's own.
    bool is_finished = false;
    double progress = 0;
    std::optional<bool> receipt_holds;  ///< Once a receipt has been checked.
    bool is_by_additions = false;       ///< Older rounds have not been read again since the file was last written to.
    bool is_catching_up = false;        ///< All that is unfinished is the check of what was just added.
    bool is_out_of_date = false;        ///< The log that was read has been changed since.
    bool is_unreadable = false;         ///< As when it has been moved. The last fault says why.

    bool has_game(Verdict wanted) const;
    /// Only `verified` if every game is, and the file itself has no fault.
    Verdict verdict() const;
    /// It says what it covers: "VERIFIED: all 300 games", "DAMAGE in game 114 of 300".
    std::string text() const;
};

class FileAudit {
public:
    FileAudit(GameFile file, Wake wake);

    /// After a write, what was added is checked soon and the whole file in time. Each kind of check then rests for
    /// longer than it took, so that a busy server does not keep a core busy here too.
    void note_write();
    void look_for_additions() { owes_additions_ = true; }
    /// When `keep_up` next has a check to begin; never while one is running.
    std::optional<Clock::time_point> next_check() const;
    /// Call it once that is due.
    void keep_up(Clock::time_point moment);
    /// For a log, which is read only once.
    void mark_out_of_date() { report_.is_out_of_date = true; }
    /// In place of any earlier one.
    void check_receipt(const std::optional<Receipt>& receipt);

    /// Takes in what the worker has found, and says whether there was anything.
    bool collect();
    const AuditReport& report() const { return report_; }
    bool busy() const { return !report_.is_finished; }

private:
    struct Request {
        std::int64_t number = 0;
        std::int64_t whole_checks = 0;  ///< How many have been asked for, so that none is lost to a later request.
        std::optional<Receipt> receipt;
    };
    struct Found {
        std::int64_t last_request_done = 0;
        std::map<GameId, AuditedGame> games;
        std::map<GameId, std::vector<Fault>> game_faults;
        std::vector<Fault> file_faults;
        bool is_unreadable = false;
        std::optional<bool> receipt_holds;
        Clock::time_point additions_due;
        Clock::time_point whole_check_due;
    };

    void check_everything();
    void post();
    void run(const Request& request, const Watch& watch);
    void take_in(const GameReport& game, const Round* start, std::span<const Fault> faults);

    GameFile file_;
    Request request_;
    AuditReport report_;
    bool owes_additions_ = false;
    Published<Found> found_;
    std::mutex taking_in_;  // the rest is the job's alone
    std::map<GameId, GameReport> checked_;
    std::map<std::string, std::shared_ptr<const std::string>> rule_texts_;
    std::size_t faults_listed_ = 0;
    std::int64_t whole_checks_begun_ = 0;
    Job job_;
};

}  // namespace blackjack::inspector
