// `decide` in pieces, for callers that keep one state and for the replay, which checks one event at a time.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "blackjack/game.hpp"

namespace blackjack {

inline constexpr std::size_t longest_client_seed = 128;

bool is_valid_seed(std::string_view seed);
std::optional<Refusal> refusal_of_client_seed(std::string_view seed);
/// A seed that is about to be stored must also survive a dump of the database, in any encoding. The game's own is
/// stored as JSON, which spells out its control characters. One that is stored already is held only to the two above.
std::optional<Refusal> refusal_of_new_seed(std::string_view seed);
std::optional<Refusal> refusal_of_new_client_seed(std::string_view seed);

/// Throws Error if no game can start from this setup.
void validate(const Setup& setup);

/// `stakes` should have one for each box.
std::optional<Refusal> refusal_of_stakes(const Rules& rules, std::span<const Money> stakes);

/// The command that gave this event.
StartRound command_behind_round(const Event& round_start);
/// The stakes of the round on the table; if there is none, one chip on every box.
StartRound same_bets_again(const Table& table, Timestamp at);

/// The event that a command asks for, still without its place in the game or a card; or why it is refused.
std::variant<Event, Refusal> requested_event(const State& state, const Command& command);

/// Whether the next round begins with a shuffle.
bool needs_new_shoe(const State& state);

/// Whether a fair game stands between rounds on a shoe that has not been disclosed.
bool may_disclose(const State& state);
/// The `disclose` of the shoe in use, still without its place in the game; or why there can be none now.
std::variant<Event, Refusal> requested_disclosure(const State& state);
/// `forced_event`, and after a round any `disclose` that is due.
std::optional<Event> due_event(const State& state);

/// The next event on the way to `wanted`: a shuffle if one must come first, else `wanted` with its place and card.
Event next_towards(const State& state, Event wanted);

/// `decide`, then `evolve` with each event, which is appended to `events`. A refusal changes nothing.
std::optional<Refusal> advance(State& state, const Command& command, std::vector<Event>& events);

/// `advance` that throws a refusal as Error.
void advance_or_throw(State& state, const Command& command, std::vector<Event>& events);
/// Checks nothing, for speed: the game must be seeded, and the action one of those that are legal now.
void advance_by_legal_action(State& state, Action action, std::vector<Event>& events);

/// Like `advance`, it ends a fair game's shoe early.
std::optional<Refusal> disclose_early(State& state, std::vector<Event>& events);

}  // namespace blackjack
