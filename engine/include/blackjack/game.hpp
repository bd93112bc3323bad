// The game as two pure functions: `decide` holds every rule, and `evolve` applies a fact.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>
#include "blackjack/action.hpp"
#include "blackjack/event.hpp"
#include "blackjack/shoe.hpp"
#include "blackjack/table.hpp"
#include <optional>
#include <span>
#include <string_view>
#include "blackjack/game.hpp"
#include <cstddef>

namespace blackjack {

class CardSource;

/// Everything about a game at one moment, secrets included. `State{}` is a game that has not started.
struct State {
    std::shared_ptr<const Setup> setup{};
    Seq seq = 0;
    RoundNumber round = 0;
    Shoe shoe{};
    Unseen unseen{};
    Table table{};
    std::shared_ptr<const CardSource> cards{};  ///< A fair game has no seed, so its `Recorder` supplies this.

    /// Only once the game has started.
    const Rules& rules() const { return setup->rules; }
    bool is_fair() const { return setup && setup->house; }
    bool operator==(const State& other) const;
};

struct StartGame {
    Setup setup;
    Timestamp at{};
};

struct StartRound {
    Money stake = one_chip;  ///< On every box: whole chips, and exactly one without `betting`.
    Timestamp at{};
    std::vector<Money> stakes{};  ///< In place of `stake`: one for each box, and zero to leave it empty.
    /// In a fair game, the player's newest: 1 to 128 bytes of UTF-8. It is used only if the round takes a new shoe. The
    /// first round needs one; after that, empty means the last shoe's.
    std::string client_seed{};
};

using Command = std::variant<StartGame, StartRound, Action>;

struct Refusal {
    std::string reason;
};

using Decision = std::variant<std::vector<Event>, Refusal>;

/// The events that follow from a command, up to the player's next choice or the round's end; or why it is refused.
Decision decide(const State& state, const Command& command);

/// The state after an event. It never refuses: an impossible event gives a meaningless but harmless state.
State evolve(State state, const Event& event);

// `decide` in pieces, for callers that keep one state and for the replay, which checks one event at a time.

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

// `evolve` in place, for callers that fold many events.

/// It takes the place of a card that is not known. It makes no natural, so as a hole card it lets the round go on.
inline constexpr Card stand_in(Rank::two, Suit::spades);

void apply(State& state, const Event& event);

/// The table's share of `apply`, for callers that have no shoe.
void apply(Table& table, const Event& event);

/// A state from which to fold a game on from one of its shuffles, without the events before it.
State state_before_shoe(std::shared_ptr<const Setup> setup, const Event& shuffle);

/// A round's events as a seeded game has them, where the face-down deal names the card that is later revealed.
std::vector<Event> with_hole_card(std::span<const Event> round);

/// The box that a player's event is about, the index there of its hand, and that hand.
inline BoxView box_of(const Table& table, const Event& event) { return table.box(event.box.value_or(1)); }
std::size_t hand_index(const Table& table, const Event& event);
inline const PlayerHand& hand_of(const Table& table, const Event& event) {
    return box_of(table, event).hands[hand_index(table, event)];
}

}  // namespace blackjack
