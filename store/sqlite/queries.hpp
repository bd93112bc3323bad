// What the store asks of a database beyond the public `Database`. None of these scans a whole game.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "blackjack/database.hpp"
#include "store/format/seal.hpp"

namespace blackjack {

struct SeqRange {
    Seq first = std::numeric_limits<Seq>::min();  ///< Not 1: a damaged game may have rows before it.
    Seq last = 0;
};

/// Reads in short transactions, so that a slow reader never holds up the writers' log.
std::unique_ptr<RecordSource> read_range(const Database& database, GameId game, SeqRange range);

/// The given game, or else the newest. Throws Error if there is none.
GameSummary chosen_game(const Database& database, std::optional<GameId> game);

/// Throws Damage if the game's first event cannot be read.
const Setup& setup_of(const GameSummary& game);

/// The given game, or else all. Throws Error if the given one is not there.
std::vector<GameId> chosen_games(const Database& database, std::optional<GameId> game);

Seq first_seq_of_round(const Database& database, const GameSummary& game, RoundNumber round);

/// The event that began the shoe in use at `seq`; nothing for the first shoe.
std::optional<Event> shuffle_at_or_before(const Database& database, GameId game, Seq seq);

/// The last seal at or before `seq`.
std::optional<Checkpoint> checkpoint_at_or_before(const Database& database, GameId game, Seq seq);

/// The games that have this seal stored, unverified.
std::vector<GameId> games_with_seal(const Database& database, const Receipt& receipt);

/// The names of the immutability triggers that are missing or altered.
std::vector<std::string> broken_triggers(const Database& database);

/// Whether the file is some SQLite database, as opposed to a log.
bool is_database_file(const std::filesystem::path& file);

const std::string& file_name(const Database& database);

}  // namespace blackjack
