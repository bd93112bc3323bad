// The game as two pure functions: `decide` holds every rule, and `evolve` applies a fact.
#pragma once

#include <variant>

#include <blackjack/state.hpp>

namespace blackjack {

struct StartGame {
    Setup setup;
    Timestamp at{};
};

struct StartRound {
    /// Whole chips: one for each box, with zero to leave it empty, or one for them all. With none, every box has one
    /// chip, which is all that rules without `betting` allow.
    std::vector<Money> stakes{};
    Timestamp at{};
    /// In a fair game, the player's newest: 1 to 128 bytes of UTF-8. It is used only if the round takes a new shoe. The
    /// first round needs one; after that, empty means the last shoe's.
    std::string client_seed{};
};

/// Ends a fair game's shoe early and gives its secret, so that a player can leave with proof of every card.
struct Disclose {};

using Command = std::variant<StartGame, StartRound, Action, Disclose>;
using Decision = std::variant<std::vector<Event>, Refusal>;

/// The events that follow from a command, up to the player's next choice or the round's end; or why it is refused.
Decision decide(const State& state, const Command& command);

/// The state after an event. It never refuses: an impossible event gives a meaningless but harmless state.
State evolve(State state, const Event& event);

/// `evolve` in place, for callers that fold many events.
void apply(State& state, const Event& event);

/// `decide`, then `apply` with each event, which is appended to `events`. A refusal changes nothing.
std::optional<Refusal> advance(State& state, const Command& command, std::vector<Event>& events);

/// Throws Error if no game can start from this setup.
void validate(const Setup& setup);

/// The stakes of the round on the table, one for each box. Empty if there is none.
std::vector<Money> stakes_on(const Table& table);

/// A round's events as a seeded game has them, where the face-down deal names the card that is later revealed.
std::vector<Event> with_hole_card(std::span<const Event> round);

}  // namespace blackjack
