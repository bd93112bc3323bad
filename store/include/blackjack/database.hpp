// A SQLite file of games. Failures are thrown as Error, or as Damage where the file is ours but broken.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "blackjack/record.hpp"

namespace blackjack {

class Connection;

/// Either way a commit survives a crash of the program. `full` survives a power cut too, and is slower.
enum class Durability : std::uint8_t { full, normal };

/// What a game's first and last rows say, unverified.
struct GameSummary {
    GameId game{};
    std::shared_ptr<const Setup> setup{};  ///< Null if game_start is damaged.
    Timestamp started{};
    Seq events = 0;
    Tally tally{};
    bool open = false;                 ///< A round has started and is not settled.
    std::optional<Receipt> receipt{};  ///< The last one.

    /// The newest round, open or not.
    RoundNumber last_round() const { return tally.rounds() + (open ? 1 : 0); }
};

/// Use each object from one thread at a time. Any number of them, in any processes, may share a file.
class Database {
public:
    /// Needs no right to write, and never changes or creates a file, the `-wal` beside it included.
    static Database open_to_read(const std::filesystem::path& file);
    /// Creates the file if there is none. A file that is not a blackjack database is refused untouched.
    /// When the last writer's last copy goes, it waits up to a minute for other programs' transactions to end, so that
    /// the file alone then holds everything.
    static Database open_to_write(const std::filesystem::path& file, Durability durability = Durability::full);

    std::vector<GameId> games() const;
    /// Throws Error if there is no such game.
    GameSummary summary(GameId game) const;
    /// The game as far as it has been played at this moment, as it is stored: `verify` says whether to believe it.
    std::unique_ptr<RecordSource> read(GameId game) const;

    /// For the library's own use.
    explicit Database(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}
    const std::shared_ptr<Connection>& connection() const { return connection_; }

private:
    std::shared_ptr<Connection> connection_;
};

}  // namespace blackjack
