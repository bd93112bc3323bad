// The audit of every game in a file, in the background, newest first.
#pragma once

#include <map>

#include "inspector/model/file_audit.hpp"
#include "inspector/model/job.hpp"
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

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
