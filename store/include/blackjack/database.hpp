// A SQLite file of games. Failures are thrown as Error, or as Damage where the file is ours but broken.
#pragma once

#include <filesystem>

#include <blackjack/record.hpp>
#include <blackjack/work.hpp>

namespace blackjack {

class Connection;

/// Either way a commit survives a crash of the program. `full` survives a power cut too, and is slower.
enum class Durability : std::uint8_t { full, normal };

/// Use each object from one thread at a time, though one thread may start and resume games while another commits.
/// Any number of them, in any processes, may share a file. Each keeps the watch that it was opened with, to end its
/// waits for the others.
class Database {
public:
    /// Needs no right to write, and never changes or creates a file, the `-wal` beside it included.
    static Database open_to_read(const std::filesystem::path& file, const Watch& watch = {});
    /// Creates the file if there is none. A file that is not a blackjack database is refused untouched.
    /// When the last writer's last copy goes, it waits up to a minute for other programs' transactions to end, so that
    /// the file alone then holds everything.
    static Database open_to_write(const std::filesystem::path& file, Durability durability = Durability::full,
                                  const Watch& watch = {});
    /// A new one that is in no folder, so that nothing of it outlives the program. Threads may share it.
    static Database temporary();

    std::vector<GameId> games() const;
    /// The game as far as it has been played at this moment. Each round is checked before any of it is given, and one
    /// that is not sound is thrown as Damage. `GameFile` reads on past damage.
    std::unique_ptr<RecordSource> read(GameId game) const;

    /// Throws Error, saying where things stand, if the file has been renamed or deleted. Every commit asks that too.
    void require_in_place() const;
    /// A writer's last call, if it wants to hear of failure. Throws Error if the file alone does not hold everything,
    /// unless another writer is still there to see to that.
    void finish_writing() const;

    /// For the library's own use.
    explicit Database(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}
    const std::shared_ptr<Connection>& connection() const { return connection_; }

private:
    std::shared_ptr<Connection> connection_;
};

}  // namespace blackjack
