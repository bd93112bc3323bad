// Random access to a game of any length, a shoe at a time.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "store/rounds/round_reader.hpp"

namespace blackjack::inspector {

/// The rounds of one shoe; for the first shoe, round 0 too. Never empty.
struct ShoeRounds {
    std::vector<Round> rounds;
    std::optional<Seq> next_shoe;  ///< Where the following one begins.

    Seq first() const { return rounds.front().records.front().event.seq; }
};

/// One record of a game.
struct Place {
    std::shared_ptr<const ShoeRounds> shoe;
    std::size_t round_index = 0;
    std::size_t record_index = 0;

    const Round& round() const { return shoe->rounds[round_index]; }
    const Record& record() const { return round().records[record_index]; }
    Seq seq() const { return record().event.seq; }
    bool ends_round() const { return record_index + 1 == round().records.size(); }
    /// Once this record has happened.
    State state() const;
};

class RoundCache {
public:
    RoundCache(Database database, GameId game) : database_(std::move(database)), game_(database_.summary(game)) {}

    const Database& database() const { return database_; }
    const GameSummary& game() const { return game_; }
    /// Looks for new events, and says whether there were any.
    bool refresh();

    /// Each of these gives the nearest place where the one asked for is not there.
    Place at_event(Seq seq);
    Place at_round(RoundNumber number);
    Place at_shoe(ShoeNumber number);

    /// The first record of the next or the previous round, if there is one.
    std::optional<Place> round_after(const Place& place);
    std::optional<Place> round_before(const Place& place);

private:
    std::shared_ptr<const ShoeRounds> shoe_at(Seq seq);
    ShoeRounds load(Seq seq) const;

    Database database_;
    GameSummary game_;
    std::deque<std::shared_ptr<const ShoeRounds>> recent_;
};

}  // namespace blackjack::inspector
