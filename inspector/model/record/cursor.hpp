// The one cursor that drives every pane: a place in the record and, perhaps, a what-if that branches from it.
#pragma once

#include <optional>
#include <vector>

#include "inspector/model/cursor.hpp"

namespace blackjack::inspector {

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
