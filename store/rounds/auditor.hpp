// Audits one game as its records stream by.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "blackjack/verify.hpp"
#include "engine/checking/replay.hpp"
#include "store/format/seal.hpp"

namespace blackjack {

/// A log may have no seals at all; a database never.
enum class Sealing : std::uint8_t { required, optional };

/// The three checks are independent, and each picks itself up after a fault, so that every damaged round is named
/// and no sound one is.
class Auditor {
public:
    Auditor(GameId game, Sealing sealing, std::optional<Receipt> receipt = std::nullopt)
        : sealing_(sealing), receipt_(receipt), report_{.game = game} {}

    /// Takes everything before this point on trust.
    void skip_to(State state, const Checkpoint& checkpoint);

    void check(const Record& record);

    /// The faults so far, and any that the record would have if it ended here.
    std::vector<Fault> faults() const;
    const std::vector<Fault>& faults_so_far() const { return faults_; }
    GameReport report() const;
    const State& state() const { return replay_.state(); }

private:
    void check_play(const Record& record);
    void check_chain(const Record& record);
    void check_tally(const Record& record);
    void add_fault(Check check, const Record& record, std::string message, std::string recorded = "",
                   std::string expected = "");

    Sealing sealing_;
    std::optional<Receipt> receipt_;
    GameReport report_;
    Replay replay_;
    Chain chain_;
    Tally tally_;
    std::vector<Fault> faults_;
    std::int64_t last_line_ = 0;
    bool chain_intact_ = true;
    bool round_astray_ = false;  ///< The rest of the round would only repeat a fault.
    bool shoe_astray_ = false;   ///< It is no longer known which card of the shoe comes next.
};

/// "game 1, round 2, event 19: ..." or "line 19 (round 2): ..."
std::string fault_text(const Fault& fault);

/// The faults of a database that belong to no one event: dropped triggers, and games missing from the numbering.
std::vector<Fault> file_faults(const Database& database);

Fault receipt_fault(const Receipt& receipt);

/// Audits a log, which holds one game.
Report verify_log(RecordSource& log, std::optional<Receipt> receipt = std::nullopt);

}  // namespace blackjack
