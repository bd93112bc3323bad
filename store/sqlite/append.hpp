// The only code that writes rows.
#pragma once

#include <functional>
#include <span>

#include "blackjack/database.hpp"

namespace blackjack {

/// Exists only inside `transact`.
class Appender {
public:
    explicit Appender(Connection& connection) : connection_(connection) {}

    GameId next_game_id();

    /// The first record's `seq` must follow the game's last, so of two writers on one game, one is refused with Error.
    void append(GameId game, std::span<const Record> records);

    /// Without that check, for a scratch copy of a damaged log.
    void insert(GameId game, std::span<const Record> records);

private:
    Connection& connection_;
};

/// Whatever durability it was opened with.
void sync_every_commit(const Database& database);

/// Commits all that `work` appends, or none of it if anything throws.
void transact(const Database& database, const std::function<void(Appender&)>& work);

}  // namespace blackjack
