// One box of a round that another program recorded, handing out its cards and choices as the rules ask for them.
#pragma once

#include "blackjack/error.hpp"
#include <blackjack/foreign_hands.hpp>
#include <blackjack/play_rules.hpp>
#include "blackjack/table.hpp"

namespace blackjack {

constexpr Card as_card(const CardPattern& pattern) { return {pattern.rank, pattern.suit.value_or(Suit::spades)}; }

inline constexpr const char* natural_ends_the_round = "a natural ends the round";

/// Thrown where the round cannot be played on.
struct BrokenRule : Error {
    BrokenRule(const std::string& message, std::string broken) : Error(message), rule(std::move(broken)) {}

    std::string rule;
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

/// Those worth trying, the plainest first.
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
    BoxView box() const { return table_.box(record_.box); }
    Action inferred_action() const;
    bool surrender_explains_it(const Hand& hand) const;
    bool hands_missing() const { return box().hands.size() < record_.player.size(); }
    /// Whether the record gives this hand more cards than the table has.
    bool has_cards_to_come(std::size_t hand) const;
    bool splits_next() const;
    std::string rule_that_ended_play() const;

    const Rules& rules_;
    const ForeignHand& record_;
    Reading reading_;
    const Table& table_;
    bool has_needless_stand_ = false;
    std::size_t actions_used_ = 0;
};

// Holds what another program says that a box won to what the rules give.

/// `table` is settled, at one chip a box. The faults do not say which record they are about.
std::vector<ForeignFault> faults_of_result(const Rules& rules, const Table& table, const ForeignHand& record);

}  // namespace blackjack
