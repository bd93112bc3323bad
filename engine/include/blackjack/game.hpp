// The game as two pure functions: `decide` gives the events that a command leads to, and `evolve` applies one.
// `advance` and `apply` do the same in place, and are what our own programs call.
#pragma once

#include <variant>

#include <blackjack/state.hpp>

namespace blackjack {

struct StartGame {
    Setup setup;
    Timestamp at{};
};

struct StartRound {
    /// Whole chips: one for each box, with zero to leave it empty, or one for them all. With none, every box has the
    /// least that it may: one chip, which is all that rules without `betting` allow, or the table's minimum.
    std::vector<Money> stakes{};
    Timestamp at{};
    /// In a fair game, 1 to 128 bytes of UTF-8. The first move needs one; after that, empty means the last move's.
    /// Where the setup has a `player`, each move needs its own: that key's signature of `text_for_player`.
    std::string client_seed{};
};

/// An action with a new client seed.
struct Choose {
    Action action = Action::stand;
    std::string client_seed{};
};

using Command = std::variant<StartGame, StartRound, Action, Choose>;
using Decision = std::variant<std::vector<Event>, Refusal>;

/// The events that follow from a command, up to the player's next choice or the round's end; or why it is refused.
Decision decide(const State& state, const Command& command);

/// The state after an event. It never refuses: an impossible event gives a meaningless but harmless state.
State evolve(State state, const Event& event);

/// `evolve` in place, for callers that fold many events.
void apply(State& state, const Event& event);

/// `decide`, then `apply` with each event, which is appended to `events`. A refusal changes nothing.
std::optional<Refusal> advance(State& state, const Command& command, std::vector<Event>& events);

/// `advance` for a state that was read from a record, given the events that really followed. In a game that is dealt by
/// the move it only illustrates: it draws with the secret and seed of the first move among those, or else makes some
/// up.
std::optional<Refusal> advance_what_if(State& state, const Command& command, std::span<const Event> what_followed,
                                       std::vector<Event>& events);

/// A seeded game as it might be, for all that the player knows: this seed shuffles the unseen cards again, the hole
/// card among them, and gives every later shoe. It is for searching ahead without cheating, and cannot be recorded.
State with_unseen_cards_shuffled(State state, const std::string& seed);

/// Why no further round may start, if that is so: the chips or a fair game's secrets have run out.
std::optional<Refusal> ending_of(const State& state);

/// Why these stakes, one for each box, are outside the table's limits or the balance.
std::optional<Refusal> refusal_by_limits(const State& state, std::span<const Money> stakes);
/// The nearest that are not. The boxes are served in order, and one that cannot have the minimum is left empty.
std::vector<Money> cut_to_limits(const State& state, std::vector<Money> stakes);

/// A move as a player signs it, from the event that starts it: "hit", "bet 500", "bet 1000 0 2500".
std::string move_text(const Event& start);
/// The same from a command; nothing unless it is a move that the rules and limits allow now.
std::optional<std::string> move_text(const State& state, const Command& command);
/// Reads exactly that form. Only a bet keeps the time.
std::optional<Command> parse_move(std::string_view text, std::string client_seed, Timestamp at);

/// Throws Error if no game can start from this setup.
void validate(const Setup& setup);
/// The same for its rules, limits, box and label alone, which are known before a house has given it its cards.
void validate_table(const Setup& setup);

/// The stakes of the round on the table, one for each box. Empty if there is none.
std::vector<Money> stakes_on(const Table& table);

/// A round's events as a seeded game has them, where the face-down deal names the card that is later revealed.
std::vector<Event> with_hole_card(std::span<const Event> round);

}  // namespace blackjack
