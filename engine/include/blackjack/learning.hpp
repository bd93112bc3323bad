// For programs that learn to play: tables to train at, and the exact worth of what has been learnt.
#pragma once

#include <blackjack/odds.hpp>

namespace blackjack {

/// Many tables that record nothing, and are many times quicker than `decide`. Each deals the very game that its seed
/// gives. Use them from one thread at a time.
class TrainingTables {
public:
    /// Where a round has come to.
    struct Progress {
        Observation seen{};  ///< Once it is over, no action is legal, and this is of the first hand and the up card.
        Money net{};         ///< Once it is over: for a stake of one chip on each box.

        bool is_over() const { return seen.legal.empty(); }
    };

    /// What takes a game with these cards stacked to where a table stands.
    struct History {
        std::vector<Card> cards;
        std::vector<std::variant<Money, Action>> moves;  ///< An amount is a bet, on each box.
    };

    /// One for each seed. Throws Error if no game can start from one.
    TrainingTables(const Rules& rules, std::span<const std::string> seeds);
    /// A copy has the same cards to come, and belongs to the same thread.
    TrainingTables(const TrainingTables& other);
    TrainingTables& operator=(const TrainingTables&) = delete;
    ~TrainingTables();

    /// Starts new games in their place.
    void reseed(std::span<const std::string> seeds);

    /// Stands on whatever is still to be played, and takes a new shoe if one is due.
    void clear(std::size_t table);
    /// After `clear`, with a stake that the rules allow.
    Progress deal(std::size_t table, Money stake);
    /// It must be legal.
    Progress act(std::size_t table, Action action);

    /// All that has not been shown since the shuffle, or since a refill: a hole card too.
    CardCounts unseen(std::size_t table) const;
    /// Since the shuffle; or, if the shoe has been refilled, since the deal.
    History history(std::size_t table) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The least that can be done: to stand, or else to decline insurance.
constexpr Action passive_action(ActionSet legal) {
    return legal.contains(Action::decline) ? Action::decline : Action::stand;
}

/// What is played for an agent that may ask for anything.
constexpr Action played_for(Action wanted, ActionSet legal) {
    return legal.contains(wanted) ? wanted : passive_action(legal);
}

/// Every decision that some way of playing can meet, in the order of their keys.
std::vector<Observation> all_observations(const Rules& rules);

/// Of a round off this shoe, per chip staked: `round_value`, and any insurance. Without a policy, for best play.
double policy_value(const Rules& rules, const Unseen& shoe, const FixedPlay& policy, const Watch& watch = {});

/// How a policy does in one kind of decision.
struct StateRegret {
    Observation seen{};
    Action chosen = Action::stand;
    double visits = 0;  ///< In a round, on average. After a split it is a close estimate.
    /// With best play afterwards, averaged over the hands that the policy brings there; if it brings none, for one
    /// hand.
    ActionValues values{};

    double regret() const { return values.shortfall(chosen); }
};

/// Off a full shoe: one for each of `all_observations`.
std::vector<StateRegret> regrets_of(const Rules& rules, const FixedPlay& policy, const Watch& watch = {});

}  // namespace blackjack
