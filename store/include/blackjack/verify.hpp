// Proves a record: its chain of seals, its cards against the seed or the disclosed secrets, its play against the rules,
// and a fair game's signatures.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "blackjack/database.hpp"
#include "blackjack/names.hpp"
#include <filesystem>
#include <span>
#include "blackjack/verify.hpp"
#include <blackjack/games.hpp>

namespace blackjack {

/// `file` covers how the record is kept: rows that are unreadable or missing, missing games, dropped triggers.
enum class Check : std::uint8_t { chain, cards, rules, file, receipt, signature };

template <>
struct Names<Check> {
    static constexpr auto all =
        std::to_array<std::string_view>({"chain", "cards", "rules", "file", "receipt", "signature"});
};

struct Fault {
    Check check = Check::file;
    std::optional<GameId> game{};
    RoundNumber round = 0;
    Seq seq = 0;            ///< 0 if the fault is not at an event.
    std::int64_t line = 0;  ///< In a log.
    std::string message{};
    std::string recorded{};  ///< Empty where there is nothing to set side by side.
    std::string expected{};
};

struct GameReport {
    GameId game{};
    RoundNumber rounds = 0;  ///< Finished ones.
    Seq events = 0;
    bool open = false;
    bool stacked = false;
    bool sealed = true;             ///< Only a log can be unsealed.
    bool all_cards_checked = true;  ///< Past a fault in the play, the rest of that shoe cannot be.
    bool holds_receipt = false;
    std::optional<Receipt> receipt{};  ///< The last one.
    std::optional<Origin> origin{};    ///< If it is an excerpt.
    bool all_events_read = true;       ///< No check vouches for a game with events that are missing or unreadable.
    std::map<Check, std::int64_t> fault_counts{};  ///< Those past the hundred that are listed too.
    std::optional<PublicKey> house{};              ///< It and the rest are for fair games.
    std::vector<std::string> client_seeds{};       ///< The distinct ones; the first 100 at most.
    std::int64_t shoes_ended_early = 0;
    std::optional<ShoeNumber> undisclosed_shoe{};  ///< Its play is checked, but its cards are not yet proved.
};

struct Report {
    std::vector<GameReport> games{};
    std::vector<Fault> faults{};  ///< At most 100 for each game.

    bool ok() const { return faults.empty(); }
};

struct VerifyOptions {
    std::optional<GameId> game{};      ///< Every game if empty.
    std::optional<Receipt> receipt{};  ///< It must be held by some game in the file.
    std::optional<PublicKey> house{};  ///< Every game must be signed by it.
};

/// Throws Error if there is no such game, or the file has no games and there is no receipt to fail.
Report verify(const Database& database, const VerifyOptions& options = {});

// What `verify` offers beyond its public header.

/// Audits a log, which holds one game. Throws Error if the file is no log.
Report verify_log(const std::filesystem::path& log, const VerifyOptions& options = {});

/// The report with what its faults would give away of an open round taken out.
Report without_secrets(Report report, Sight sight);

/// What is wrong with a receipt that a game of this house holds. A seeded game has no house.
std::optional<Fault> fault_of_held_receipt(const Receipt& receipt, const std::optional<PublicKey>& house);
/// The faults of one that no game holds. `houses` are those that may have signed it.
std::vector<Fault> faults_of_stray_receipt(const Receipt& receipt, std::span<const PublicKey> houses);

}  // namespace blackjack
