// Judges a round that another program recorded, where there is no seed, by playing its cards through the rules.
#pragma once

#include <blackjack/refusal.hpp>
#include <blackjack/table.hpp>

namespace blackjack {

/// What a record says of one hand, or of a whole box.
struct ClaimedResult {
    Outcome outcome = Outcome::push;
    std::optional<Reason> reason{};  ///< Where its word for the outcome gives one: "bust".
    bool may_be_push = false;        ///< It says only that the player did not win.

    bool allows(Outcome real) const { return real == outcome || (may_be_push && real == Outcome::push); }
};

/// One box's share of a round.
struct ForeignHand {
    std::vector<std::vector<CardPattern>> player;  ///< One hand, or several in order of play after a split.
    std::vector<CardPattern> dealer;               ///< The up card first.
    std::vector<Action> actions;                   ///< Worked out from the cards where they are left out.
    std::vector<ClaimedResult> outcomes;           ///< None, one for each hand, or one for the whole box.
    BoxNumber box = 1;
    std::vector<Reason> reasons{};       ///< Likewise.
    std::optional<double> stake{};       ///< The first, in any unit.
    std::optional<double> net{};         ///< Insurance included. Without a stake, only its sign is checked.
    std::optional<Action> one_action{};  ///< In place of `actions`: one that was chosen at some time.
};

/// Whether another program must pay exactly, or may round each payout either way to a whole chip.
enum class Payouts : std::uint8_t { exact, whole_chips };

/// Whether rounding can bring a settled box to this net. Both are in chips, and the box's own stake does not count.
bool is_rounded_net(const TableBox& box, double stake, double net);

struct ForeignFault {
    enum class Code : std::uint8_t {
        // The round cannot be played on.
        no_cards,
        no_such_box,
        other_dealer,
        too_many_copies,  ///< `detail` says of what.
        refused,          ///< With the `refusal`.
        hands_not_apart,
        too_few_cards,
        no_second_card,
        dealer_stopped_early,
        // Play went on past its end.
        play_after_natural,
        play_after_hand,
        dealer_drew_late,
        dealer_drew_needlessly,
        // What is claimed of the play and the result.
        action_not_taken,
        outcome_count,
        reason_count,
        wrong_outcome,
        wrong_reason,  ///< With the `reason` that was claimed.
        bad_stake,
        wrong_sign,
        wrong_payout,
    };

    Code code = Code::no_cards;
    bool is_harmless = false;           ///< It came after the bet was decided, so it can change no result.
    std::optional<std::size_t> hand{};  ///< For an outcome or a reason; empty if that is claimed of the whole box.
    Reason reason{};
    Refusal refusal{};
    std::string detail{};
    std::size_t record = 0;  ///< The index of the box that it is about; the first, if it is the dealer's.
    ForeignHand claimed{};   ///< That record.
    Table table{};           ///< As far as the rules could play it, at one chip a box.
};

/// "wrong payout: recorded 10, expected 15 (21, a natural against 18)"
std::string message(const ForeignFault& fault, const Rules& rules);
/// Without its particulars: "wrong payout"
std::string cause_text(const ForeignFault& fault, const Rules& rules);
/// The key that it breaks, with its value; or else the rule in a few words.
std::string rule_broken_by(const ForeignFault& fault, const Rules& rules);

/// What the rules do not allow in a round. Its boxes are in rising order, and those that are not given were empty.
/// Past a fault that leaves the result unknown, no more is found.
std::vector<ForeignFault> find_faults(const Rules& rules, std::span<const ForeignHand> round,
                                      Payouts payouts = Payouts::exact);

}  // namespace blackjack
