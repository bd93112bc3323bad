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
        double_needs_9_to_11,
        double_needs_10_or_11,
        no_splitting,
        not_a_pair,
        no_more_hands,
        no_resplitting_aces,
        no_surrender,
        no_surrender_against_ace,
        surrender_too_late,
        // Of the dealing.
        seed_has_noncharacter,
        client_seed_unwanted,
        client_seed_needed,
        bad_client_seed,
        client_seed_has_control,
        nothing_to_disclose,
        no_more_shoes,   ///< `number` is the last.
        secret_unknown,  ///< `number` is that shoe.
    };

    Code code = Code::not_started;
    std::int64_t number = 0;
    std::optional<Action> action{};
    std::string detail{};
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
