// `decide` in pieces, and the replay, which uses them to check one event at a time.
#pragma once

#include <utility>

#include <blackjack/game.hpp>

#include "engine/dealing/dealing.hpp"

namespace blackjack {

/// The event that a command asks for, still without its place in the game or a card; or why it is refused.
std::variant<Event, Refusal> requested_event(const State& state, const Command& command);
/// Likewise the `disclose` that ends a shoe of format 2 early.
std::variant<Event, Refusal> requested_disclosure(const State& state);
/// What the rules or the dealing make happen next, likewise.
std::optional<Event> due_event(const State& state);
/// Makes it the next event on the way to itself: a shuffle if one must come first, else it with its place and card.
void make_next(const State& state, Event& wanted);
/// `advance` that checks nothing, for speed: the game must be seeded, and the action one of those that are legal now.
void advance_by_legal_action(State& state, Action action, std::vector<Event>& events);
/// It does nothing unless that disclosure may come now.
void disclose_shoe(State& state, std::vector<Event>& events);

/// The command that gave this event.
StartRound command_behind_round(const Event& round_start);

/// A state from which to fold a game on from one of its shuffles, without the events before it. It still lacks what
/// they have left behind: a balance, and the number of moves.
State state_before_shoe(std::shared_ptr<const Setup> setup, const Event& shuffle);

/// Checks a record against the engine: the choices are read from it, and everything else must follow. Its faults have
/// no place yet, and no expected event where the rules expect no one event, such as at a choice.
class Replay {
public:
    explicit Replay(State start = {}) : state_(std::move(start)) {}

    /// How the next recorded event differs from the engine's, if it does. Times are inputs, so they never differ.
    /// The replay then follows the record, right or wrong.
    std::optional<Fault> step(const Event& recorded);
    /// `step` without the comparison.
    void follow(const Event& recorded);
    /// What is missing if the record ends here. It may end between rounds or at a choice, but not inside an action.
    std::optional<Fault> finish() const;

    /// For a record that supplies its own cards: those of the shoe that is about to be shuffled.
    void deal_by(const std::shared_ptr<const Dealing>& dealing) {
        if (state_.dealing != dealing) state_.dealing = dealing;
    }
    const State& state() const { return state_; }

private:
    std::optional<Fault> compare(const Event& recorded) const;

    State state_;
    bool just_shuffled_ = false;
};

}  // namespace blackjack
