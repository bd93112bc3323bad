// The one seam between the rules and the cards: which card comes next, and is it proved?
#pragma once

#include <blackjack/fault.hpp>
#include <blackjack/state.hpp>

namespace blackjack {

/// It never changes. All that does is in the `State`, so a state stays a value.
class Dealing {
public:
    virtual ~Dealing() = default;

    /// Adds to the event that is about to happen what the rules leave open: its card, and any seed or secret. What is
    /// not known stays absent.
    virtual void complete(const State& state, Event& next) const = 0;
    /// Brings the shoe up to an event that the table has just taken, and gives the table a hole card that the event
    /// does not name.
    virtual void follow(State& state, const Event& event) const = 0;

    /// Why no record may have the `round_start`, `disclose` or choice with a client seed that is wanted.
    virtual std::optional<Refusal> refusal_of(const State& state, const Event& wanted) const = 0;
    /// Why its cards cannot be dealt here, though a record of them could be followed.
    virtual std::optional<Refusal> refusal_to_deal(const State& /*state*/, const Event& /*wanted*/) const { return {}; }
    /// Why it has no cards for another round.
    virtual std::optional<Refusal> ending(const State& /*state*/) const { return {}; }
    /// What must happen between rounds without being asked for.
    virtual std::optional<Event> due_event(const State& /*state*/) const { return {}; }
    /// Why this recorded event's card or secret cannot be right, whatever the play.
    virtual std::optional<Fault> objection_to(const Event& /*event*/) const { return {}; }
};

/// The state's own, or else the one that its setup gives: by the seed, or for a fair game one that has no secret of its
/// own.
const Dealing& dealing_of(const State& state);

/// The shoe that a shuffle or refill brings. Without a seed, only its size is known.
Shoe shuffled_shoe(const State& state, const Event& shuffle, const std::optional<std::string>& seed);

}  // namespace blackjack
