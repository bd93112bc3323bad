// A record taken a round at a time, with the state on either side.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "blackjack/database.hpp"
#include "blackjack/game.hpp"

namespace blackjack {

/// Round 0 is game_start alone.
struct Round {
    RoundNumber number = 0;
    State before{};
    State after{};
    std::vector<Record> records{};
    std::optional<Seal> previous_seal{};

    bool finished() const { return !after.table.open && !after.table.hands.empty(); }
    /// The readable ones.
    std::vector<Event> events() const;
    Timestamp started() const;
    /// "hhs"
    std::string action_letters() const;
    /// Throws Damage if a record is unreadable.
    void require_readable() const;
    /// Whether the events are the ones that were sealed. An open round has no seal to contradict it.
    bool matches_seal() const;
    /// Throws Damage unless it is readable and matches its seal.
    void require_intact() const;
};

class RoundReader {
public:
    explicit RoundReader(std::unique_ptr<RecordSource> source, State start = {}, std::optional<Seal> last_seal = {});

    /// Valid until the next call; null at the end. Damaged records are passed on, and grouped as well as they can be.
    const Round* next();

private:
    std::unique_ptr<RecordSource> source_;
    const Record* waiting_;
    Round round_;
    std::optional<Seal> last_seal_;
};

/// Reads from the start of the shoe that holds event `seq`, which is as far back as any state depends.
RoundReader read_from_shoe(const Database& database, const GameSummary& game, Seq seq);

/// Throws Error if the game has no such round.
Round read_round(const Database& database, const GameSummary& game, RoundNumber number);

/// `text(hand)` for each of the player's hands, with " | " between them.
template <typename Text>
std::string for_each_hand(const Table& table, Text text) {
    std::string joined;
    for (const PlayerHand& hand : table.hands) joined.append(joined.empty() ? "" : " | ").append(text(hand));
    return joined;
}

}  // namespace blackjack
