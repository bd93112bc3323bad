// What the audit of a file has found so far.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "blackjack/verify.hpp"
#include <map>
#include "inspector/model/job.hpp"
#include <blackjack/games.hpp>

namespace blackjack::inspector {

/// `unproved` is a fair game with no fault whose last shoe is not disclosed.
enum class Verdict : std::uint8_t { faulty, checking, unsealed, unproved, empty, verified };

struct AuditedGame {
    GameId game{};
    Verdict verdict = Verdict::checking;
    Seq events = 0;  ///< How far the verdict goes.
    std::int64_t fault_count = 0;
    Tally tally{};                               ///< Of its sound rounds.
    std::shared_ptr<const std::string> rules{};  ///< Null, like the time, unless its start is sound.
    std::optional<Timestamp> started{};
    bool is_open = false;  ///< Its last round waits for a decision.
};

struct AuditReport {
    std::vector<AuditedGame> games;  ///< By number.
    std::vector<Fault> faults;       ///< Game by game, and then the file's own.
    bool is_finished = false;
    double progress = 0;
    std::optional<bool> receipt_holds;  ///< Once a receipt has been checked.
    bool is_by_additions = false;       ///< Older rounds have not been read again since the file was last written to.
    bool is_out_of_date = false;        ///< The log that was read has been changed since.

    bool has_game(Verdict wanted) const;
    /// Only `verified` if every game is, and the file itself has no fault.
    Verdict verdict() const;
    /// It says what it covers: "VERIFIED: all 300 games", "FAULT in game 114 of 300".
    std::string text() const;
};

// The audit of every game in a file, in the background, newest first.

class FileAudit {
public:
    FileAudit(GameFile file, Wake wake);

    /// For a file that has been written to. The first takes the rounds that it has checked to be unchanged.
    void check_what_is_new();
    void check_everything();
    /// For a log, which is read only once.
    void mark_out_of_date() { report_.is_out_of_date = true; }
    void check_receipt(const Receipt& receipt);

    /// Takes in what the worker has found, and says whether there was anything.
    bool collect();
    const AuditReport& report() const { return report_; }
    bool busy() const { return !report_.is_finished; }

private:
    struct Request {
        std::int64_t number = 0;
        std::int64_t whole_checks =
            0;  ///< How many have been asked for, so that none is lost when requests are merged.
        std::optional<Receipt> receipt;
    };
    struct Found {
        std::int64_t last_request_done = 0;
        std::vector<AuditedGame> games;
        std::map<GameId, std::vector<Fault>> game_faults;
        std::vector<Fault> file_faults;
        double progress = 0;
        std::optional<bool> receipt_holds;
    };
    /// A game that has events still to check, and how many it has in all.
    struct Task {
        std::size_t index = 0;
        AuditedGame from;
        Seq events = 0;
    };

    void post();
    void run(const Request& request);
    std::vector<Task> plan(const GameFile& file, bool everything);
    void check_game(const GameFile& file, const Task& task, const std::function<void(Seq)>& show_progress);
    void take_in(const CheckedRound& round, AuditedGame& game, std::vector<Fault>& faults);
    std::vector<Fault> faults_of(const GameFile& file, const Receipt& receipt);
    bool leads_to(const GameFile& file, GameId game, const Receipt& receipt);

    GameFile file_;
    Request request_;
    AuditReport report_;
    Published<Found> found_;

    std::map<std::string, std::shared_ptr<const std::string>> rule_texts_;  // the rest is the worker's alone
    std::size_t faults_listed_ = 0;
    std::int64_t whole_checks_begun_ = 0;
    Worker worker_;
};

}  // namespace blackjack::inspector
