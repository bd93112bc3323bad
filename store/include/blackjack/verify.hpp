// Proves a record: its chain of seals, its cards against the seed or the disclosed secrets, its play against the rules,
// and a fair game's signatures.
#pragma once

#include <blackjack/games.hpp>

namespace blackjack {

struct Report {
    std::vector<GameReport> games{};
    std::vector<Fault> faults{};  ///< At most 100 for each game, in the order of the games; then the file's own.

    bool ok() const { return faults.empty(); }
};

struct VerifyOptions {
    std::optional<GameId> game{};      ///< Every game if empty.
    std::optional<Receipt> receipt{};  ///< It must be held by some game in the file.
    std::optional<PublicKey> house{};  ///< Every game must be signed by it.
    /// For a file that grows: an earlier check's games, by number, which are taken on trust as far as that went. Those
    /// that have not grown are left out of the report.
    std::span<const GameReport> earlier{};
    /// Called from any thread, for the newest games first: at a game's first fault, and when its check is over.
    /// `start` is null unless that is sound.
    std::function<void(const GameReport&, const Round* start, std::span<const Fault>)> on_game{};
};

/// Throws Error if there is no such game, or the file has no games and there is no receipt to fail.
Report verify(const GameFile& file, const VerifyOptions& options = {}, const Watch& watch = {});
Report verify(const Database& database, const VerifyOptions& options = {}, const Watch& watch = {});

/// A log as it streams by, with its faults by line. Throws Error if the file is no log.
Report verify_log(const std::filesystem::path& log, const VerifyOptions& options = {}, const Watch& watch = {});

/// The report with what its faults would give away of an open round taken out.
Report without_secrets(Report report, Sight sight);

/// `verify` and `without_secrets` by a file's name. One that is too broken to open has that as its fault.
Report verify_database(const std::filesystem::path& file, const VerifyOptions& options, Sight sight,
                       const Watch& watch = {});
/// That, or `verify_log`, whichever the file needs.
Report verify_file(const std::filesystem::path& file, const VerifyOptions& options, Sight sight,
                   const Watch& watch = {});

}  // namespace blackjack
