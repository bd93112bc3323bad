// Random access to a game of any length, a shoe at a time.
#pragma once

#include <blackjack/game.hpp>
#include <blackjack/games.hpp>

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

// The one cursor that drives every pane: a place in the record and, perhaps, a what-if that branches from it.

/// Play that never happened, from the same shoe. It lives in memory only.
struct Branch {
    std::vector<Event> events;
    std::size_t shown = 0;  ///< How many of them have happened at the cursor: at least one.
};

class Cursor {
public:
    /// Starts at the game's last event.
    explicit Cursor(RoundCache& cache) : cache_(cache), place_(cache.at_event(cache.game().events())) {}

    /// In a branch, the place that it forks from.
    const Place& place() const { return place_; }
    const std::optional<Branch>& branch() const { return branch_; }
    State state() const;
    /// From the start of the shoe to the cursor, through the branch if there is one.
    std::vector<Event> history() const;
    bool at_end() const { return !branch_ && place_.seq() >= cache_.game().events(); }

    /// Says whether it moved. Stepping back past a branch's start leaves the branch.
    bool step(int direction);
    void step_round(int direction);
    void step_shoe(int direction);

    /// These leave any branch. A round is entered at its first decision.
    void go_to_event(Seq seq);
    void go_to_round(RoundNumber number);
    void go_to_shoe(ShoeNumber number);
    /// An event of the branch, or of the record before it.
    void go_along_branch(Seq seq);
    /// Takes in events that the cache has gained.
    void reload() { place_ = cache_.at_event(place_.seq()); }

    /// Plays on from the cursor in a branch. Throws Error if the rules refuse.
    void what_if(const Command& command);
    void leave_branch() { branch_.reset(); }

private:
    void enter_round(Place start);

    RoundCache& cache_;
    Place place_;
    std::optional<Branch> branch_;
};

}  // namespace blackjack::inspector
