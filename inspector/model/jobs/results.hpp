// The audit of the open game, in the background. It goes on from where it was when the game grows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inspector/model/jobs/worker.hpp"
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

enum class Verdict : std::uint8_t { checking, verified, unsealed, empty, faulty };

struct AuditStatus {
    Verdict verdict = Verdict::checking;
    double progress = 0;
    std::vector<Fault> faults{};
    std::optional<bool> receipt_holds{};  ///< Once a receipt has been checked.

    /// "VERIFIED", "CHECKING 40%", "FAULT in round 3"
    std::string text() const;
};

/// The result over time, counted from checked rounds. It ends before the first that is damaged.
struct Results {
    std::vector<Tally> samples{Tally{}};  ///< Some hundreds at most, evenly spread.
    Tally latest{};
    bool ends_at_damage = false;

    void add(const CheckedRound& round);

private:
    RoundNumber stride_ = 1;
};

class Audit {
public:
    Audit(GameFile file, const Game& game, std::optional<Receipt> receipt, Wake wake);

    void extend_to(const Game& game);
    AuditStatus status() const;
    Results results() const { return results_.copy(); }
    bool busy() const { return worker_.busy(); }

private:
    void check(const Game& game);
    void take_in(const CheckedRound& round);
    void publish(const Game& game, const std::vector<Fault>& file_faults);

    GameFile file_;
    std::optional<Receipt> receipt_;
    Seq wanted_ = 0;
    Shared<AuditStatus> status_;
    Shared<Results> results_;
    Shared<Seq> finished_;

    std::vector<Fault> faults_;  // the rest is the worker's alone
    std::optional<Seq> checked_;
    bool chain_intact_ = true;
    bool receipt_holds_ = false;
    Worker worker_;
};

}  // namespace blackjack::inspector
