// One box of a round that another program recorded, handing out its cards and choices as the rules ask for them.
#pragma once

#include "engine/checking/foreign_hand.hpp"
#include "engine/rules/play_rules.hpp"

namespace blackjack {

constexpr Card as_card(const CardPattern& pattern) { return {pattern.rank, pattern.suit.value_or(Suit::spades)}; }

/// Each throws Error for what the rules do not allow.
class ForeignBox {
public:
    /// `table` is where the round is being played again.
    ForeignBox(const Rules& rules, const ForeignHand& record, const Table& table)
        : rules_(rules), record_(record), table_(table) {}

    Action next_action(ActionSet legal);
    Card next_card(const Event& event) const;

    /// Once the round is settled.
    bool has_play_left() const;
    void require_outcomes() const;

private:
    BoxView box() const { return table_.box(record_.box); }
    Action inferred_action() const;
    bool surrender_explains_it(const Hand& hand) const;
    bool hands_missing() const { return box().hands.size() < record_.player.size(); }
    bool splits_next() const;

    const Rules& rules_;
    const ForeignHand& record_;
    const Table& table_;
    std::size_t actions_used_ = 0;
};

}  // namespace blackjack
