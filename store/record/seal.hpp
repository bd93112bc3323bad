// The chain of seals. docs/format.md describes it byte for byte.
#pragma once

#include <utility>

#include <blackjack/play_rules.hpp>
#include <blackjack/record.hpp>
#include <blackjack/state.hpp>

#include "engine/dealing/crypto.hpp"

namespace blackjack {

/// Whether an event carries a seal in any kind of game, given the table after it.
inline bool is_sealed(const Event& event, const Table& after) {
    return event.kind == Kind::game_start || event.kind == Kind::disclose ||
           (event.kind == Kind::settle && !after.open);
}

/// Also the last event of each move, where cards are drawn by the move.
inline bool is_sealed(const Event& event, const State& after) {
    return is_sealed(event, after.table) || (after.is_dealt(Dealt::by_move) && after.table.open &&
                                             !is_shuffle(event.kind) && !forced_event(after.rules(), after.table));
}

class Chain {
public:
    void add(const Event& event);
    /// The seal of the events added since the last one.
    Seal close();
    void continue_from(const Seal& seal);

private:
    std::string pending_;
};

/// Turns a game's events into records, with seals, tallies and signatures where they belong.
class Sealer {
public:
    Sealer() = default;
    /// To go on from a seal, in a game that then stood so.
    Sealer(const Checkpoint& checkpoint, const State& state)
        : table_(state.table), own_box_(state.setup->own_box), last_(checkpoint) {
        chain_.continue_from(checkpoint.receipt.seal);
    }

    void sign_with(SigningKey key) { key_ = std::move(key); }

    /// It cannot see where a move ends inside a round, since that hangs on a card which the events do not name.
    Record record(const Event& event, bool ends_sealed_move = false);
    const Checkpoint& last() const { return last_; }

private:
    Chain chain_;
    Table table_;
    std::optional<BoxNumber> own_box_;
    Checkpoint last_;
    std::optional<SigningKey> key_;
};

}  // namespace blackjack
