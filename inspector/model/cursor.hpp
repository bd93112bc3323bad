// Random access to a game of any length, a shoe at a time.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

/// The rounds of one shoe; for the first shoe, round 0 too. Never empty.
struct ShoeRounds {
    std::vector<CheckedRound> rounds;
    std::optional<Seq> next_shoe;  ///< Where the following one begins.

    Seq first() const { return rounds.front().as_found().first_seq(); }
};

/// One record of a game.
struct Place {
    std::shared_ptr<const ShoeRounds> shoe;
    std::size_t round_index = 0;
    std::size_t record_index = 0;

    const CheckedRound& checked() const { return shoe->rounds[round_index]; }
    /// As found: `checked` says whether to believe it.
    const Round& round() const { return checked().as_found(); }
    const Record& record() const { return round().records[record_index]; }
    Seq seq() const { return record().event.seq; }
    bool ends_round() const { return record_index + 1 == round().records.size(); }
    /// Once this record has happened.
    State state() const { return round().state_after(record_index); }
};

class RoundCache {
public:
    RoundCache(GameFile file, std::optional<GameId> game) : file_(std::move(file)), game_(file_.game(game)) {}

    const GameFile& file() const { return file_; }
    const Game& game() const { return game_; }
    /// Looks for new events, and says whether there were any.
    bool refresh();
    /// So that rounds are read and checked afresh.
    void forget() { recent_.clear(); }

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

    GameFile file_;
    Game game_;
    std::deque<std::shared_ptr<const ShoeRounds>> recent_;
};

}  // namespace blackjack::inspector
