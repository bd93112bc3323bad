// The codes of errors, refusals and faults as words, for programs in other languages. Each is its enumerator's name.
#pragma once

#include <blackjack/fault.hpp>

namespace blackjack {

// clang-format off
template <>
struct Names<Cause> {
    static constexpr auto all = std::to_array<std::string_view>({
        "other", "no_games", "no_such_game", "log_as_database", "not_a_log", "round_is_open", "needs_house_key",
        "may_be_an_old_copy", "is_an_old_copy", "unreadable_note", "other_house_key", "house_has_changed",
        "move_is_unanswered",
        "too_long_to_report", "columns_missing", "other_opponent", "plan_as_chart", "rules_do_not_fit",
        "latest_is_in_the_wal", "no_known_file", "record_as_hands",
    });
};

template <>
struct Names<Refusal::Code> {
    static constexpr auto all = std::to_array<std::string_view>({
        "not_started", "already_started", "bad_setup", "bad_time", "round_is_open", "wrong_bet_count", "no_betting",
        "bad_bet", "no_bet", "below_min_bet", "above_max_bet", "above_balance", "out_of_chips", "no_more_moves",
        "no_more_shoes", "dealt_by_shoe", "no_round_open", "not_players_turn", "insurance_first", "no_insurance",
        "insurance_not_offered", "split_ace_takes_one_card", "no_doubling", "double_needs_two_cards",
        "no_double_after_split", "total_may_not_double", "no_splitting", "not_a_pair", "not_of_one_rank",
        "no_more_hands", "no_resplitting_aces", "no_surrender", "no_surrender_against_ace", "surrender_too_late",
        "cannot_afford", "seed_has_noncharacter", "client_seed_unwanted", "client_seed_needed", "bad_client_seed",
        "client_seed_has_control", "nothing_to_disclose", "move_not_signed", "secret_unknown",
    });
};

template <>
struct Names<Fault::Code> {
    static constexpr auto all = std::to_array<std::string_view>({
        "seal_differs", "seal_missing", "seal_inside_round", "seal_in_unsealed_log", "other_card", "other_hole_card",
        "too_many_copies", "false_secret", "secret_not_next", "shoe_never_disclosed", "shoe_falsely_disclosed",
        "other_event", "refused", "choice_due", "needless_refill", "disclosure_due", "start_not_first", "no_start",
        "cut_short", "unreadable", "broken_file", "out_of_order", "end_missing", "wrong_tally",
        "signature_without_seal", "game_below_one", "game_missing", "trigger_altered", "damaged_where_log_parts",
        "stray_receipt", "stray_receipt_unchecked", "stray_receipt_signed", "dealt_twice", "signature_false",
        "signature_missing", "signature_misplaced", "weak_key", "weak_player_key", "move_not_signed", "other_house",
        "no_house", "receipt_not_signed",
    });
};
// clang-format on

}  // namespace blackjack
