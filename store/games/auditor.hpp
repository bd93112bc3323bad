// Checks one game as its records stream by. `verify` and the reader of rounds share it, so they cannot disagree.
#pragma once

#include <blackjack/games.hpp>

#include "engine/game/replay.hpp"
#include "store/games/lookahead.hpp"
#include "store/games/secret_audit.hpp"
#include "store/record/seal.hpp"

namespace blackjack {

/// The checks are independent, and each picks itself up after a fault, so that every damaged round is named
/// and no sound one is.
class Auditor {
public:
    Auditor(GameId game, Sealing sealing, std::optional<Receipt> receipt = std::nullopt)
        : sealing_(sealing), receipt_(receipt), report_{.game = game, .sealed = sealing != Sealing::none} {}

    /// Takes everything before this point on trust. Without a shoe in `state`, only seals and tallies can be checked.
    void skip_to(State state, const Checkpoint& checkpoint);

    /// Goes on from a report of the same game, whose last shoe it is about to be given again.
    void take_over(const GameReport& earlier);
    /// `source` gave the record.
    void check(const Record& record, const Lookahead& source);
    /// The record ends here, so it must not be in the middle of anything.
    void finish();

    /// The faults since the last call: `most_faults_listed` at most.
    std::vector<Fault> take_faults() { return std::exchange(faults_, {}); }
    const std::vector<Fault>& faults() const { return faults_; }
    bool has_faults() const { return !report_.fault_counts.empty(); }
    GameReport report() const;
    bool expects_seals() const { return report_.sealed; }
    const State& state() const { return replay_.state(); }

private:
    void check_order(const Record& record);
    void check_secret(const Record& record);
    void check_play(const Record& record);
    void note_difference(const Record& record, Fault fault);
    void check_chain(const Record& record);
    void check_signature(const Record& record, bool is_good);
    void check_players_signature(const Record& record, bool is_good);
    void note_bets();
    void note_seeds_and_shoes(const Event& event);
    void check_tally(const Record& record);
    void lose_track(const Record& record, Fault fault);
    void add_fault(const Record& record, Fault fault);
    void add_fault(const Record& record, Fault::Code code, std::string recorded = "", std::string expected = "");

    Sealing sealing_;
    std::optional<Receipt> receipt_;
    GameReport report_;
    Replay replay_;
    Chain chain_;
    std::optional<SecretAudit> secrets_;
    Tally tally_;
    std::vector<Fault> faults_;
    Seq last_seq_ = 0;
    Seq counted_up_to_ = 0;
    std::int64_t last_line_ = 0;
    bool checks_play_ = true;
    bool chain_intact_ = true;
    bool round_astray_ = false;    ///< The rest of the round would only repeat a fault.
    bool shoe_astray_ = false;     ///< It is no longer known which card of the shoe comes next.
    bool tally_in_doubt_ = false;  ///< There has been a fault since the last seal, so our own count may be off.
    bool tally_astray_ = false;    ///< The last stored tally was wrong, and the next may only repeat that.
};

}  // namespace blackjack
