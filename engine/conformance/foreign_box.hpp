// One box of a round that another program recorded, handing out its cards and choices as the rules ask for them.
#pragma once

#include <utility>

#include <blackjack/foreign_hands.hpp>

namespace blackjack {

constexpr Card as_card(const CardPattern& pattern) { return {pattern.rank, pattern.suit.value_or(Suit::spades)}; }

/// Thrown where the round cannot be played on.
struct BrokenRule : std::exception {
    explicit BrokenRule(ForeignFault found) : fault(std::move(found)) {}

    ForeignFault fault;
};

/// One way to take what a record leaves open.
struct Reading {
    /// Some programs log a stand on a hand that has ended by itself: on 21 or a split ace, or even after a double.
    enum class Stands : std::uint8_t { as_chosen, on_ended_hands, after_doubles_too };

    Stands stands = Stands::as_chosen;
    unsigned doubled_hands = 0;  ///< The rest is for a record without actions. A bit for each hand in order of play.
    bool insures = false;
    bool surrenders = false;
};

/// Those worth trying, the plainest first. The last is the boldest: a surrender, or every needless stand.
std::vector<Reading> readings_of(const ForeignHand& record);

class ForeignBox {
public:
    /// `table` is where the round is being played again.
    ForeignBox(const Rules& rules, const ForeignHand& record, const Reading& reading, const Table& table)
        : rules_(rules), record_(record), reading_(reading), table_(table) {}

    Action next_action(ActionSet legal);
    Card next_card(const Event& event) const;

    /// Call it after each of the box's cards.
    void pass_needless_stand(const Event& event);

    /// Once the round is settled: what the record has beyond its end.
    std::optional<ForeignFault> fault_of_further_play() const;

private:
    const TableBox& box() const { return table_.box(record_.box); }
    Action inferred_action() const;
    bool surrender_explains_it(const Hand& hand) const;
    bool hands_missing() const { return box().hands.size() < record_.player.size(); }
    /// Whether the record gives this hand more cards than the table has.
    bool has_cards_to_come(std::size_t hand) const;
    bool splits_next() const;

    const Rules& rules_;
    const ForeignHand& record_;
    Reading reading_;
    const Table& table_;
    bool has_needless_stand_ = false;
    std::size_t actions_used_ = 0;
};

/// Holds what a record says that its box won to a table that is settled at one chip a box.
std::vector<ForeignFault> faults_of_result(const Table& table, const ForeignHand& record, Payouts payouts);

}  // namespace blackjack
