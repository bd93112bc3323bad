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

}  // namespace blackjack
