// Why a command was not carried out: a code, and the values that go with it.
#pragma once

#include <blackjack/error.hpp>
#include <blackjack/rules.hpp>

namespace blackjack {

struct Refusal {
    enum class Code : std::uint8_t {
        // Of a game or a round.
        not_started,
        already_started,
        bad_setup,  ///< `detail` says how.
        bad_time,
        round_is_open,    ///< `number` is that round.
        wrong_bet_count,  ///< `number` is how many boxes there are.
        no_betting,
        bad_bet,
        no_bet,
        below_min_bet,  ///< These three have the `amount` that was asked for, and its `limit`.
        above_max_bet,
        above_balance,
        // Of a game that is over.
        out_of_chips,   ///< The balance is `amount`, and a round takes `limit`.
        no_more_moves,  ///< `number` is how many there may be.
        no_more_shoes,  ///< `number` is the last.
        dealt_by_shoe,
        // Of an `action`.
        no_round_open,
        not_players_turn,
        insurance_first,
        no_insurance,
        insurance_not_offered,
        split_ace_takes_one_card,
        no_doubling,
        double_needs_two_cards,
        no_double_after_split,
        total_may_not_double,  ///< `detail` has those that may.
        no_splitting,
        not_a_pair,
        not_of_one_rank,
        no_more_hands,
        no_resplitting_aces,
        no_surrender,
        no_surrender_against_ace,
        surrender_too_late,
        cannot_afford,  ///< It takes `amount`, and `limit` is left.
        // Of the dealing.
        seed_has_noncharacter,
        client_seed_unwanted,
        client_seed_needed,
        bad_client_seed,
        client_seed_has_control,
        nothing_to_disclose,
        move_not_signed,
        secret_unknown,  ///< `number` says which.
    };

    Code code = Code::not_started;
    std::int64_t number = 0;
    std::optional<Action> action{};
    std::string detail{};
    Money amount{};
    Money limit{};
};

/// "cannot split: only two cards of equal value may split"
std::string message(const Refusal& refusal);

/// A refusal, for callers that cannot go on after one.
class Refused : public Error {
public:
    explicit Refused(const Refusal& why) : Error(message(why)), refusal(why) {}

    Refusal refusal;
};

inline void throw_if_refused(const std::optional<Refusal>& refusal) {
    if (refusal) throw Refused(*refusal);
}

}  // namespace blackjack
