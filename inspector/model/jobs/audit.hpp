// The audit of the open game, in the background. It goes on from where it was when the game grows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inspector/model/jobs/worker.hpp"
#include "inspector/model/record/source.hpp"
#include "store/rounds/auditor.hpp"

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

class Audit {
public:
    Audit(Source source, const GameSummary& game, std::optional<Receipt> receipt, Wake wake);

    void extend_to(Seq last);
    AuditStatus status() const;
    bool busy() const { return worker_.busy(); }

private:
    void check_up_to(Seq last);
    void publish(Seq last, std::vector<Fault> faults);

    Source source_;
    GameId game_;
    std::optional<Receipt> receipt_;
    Seq wanted_ = 0;
    Shared<AuditStatus> status_;
    Shared<Seq> finished_;
    Auditor auditor_;  // the rest is the worker's alone
    std::optional<Seq> checked_;
    Worker worker_;
};

}  // namespace blackjack::inspector
