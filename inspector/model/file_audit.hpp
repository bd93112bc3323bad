// What the audit of a file has found so far.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "blackjack/verify.hpp"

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

}  // namespace blackjack::inspector
