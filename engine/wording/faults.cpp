// Refusals and faults in words, and what it means to have none.

#include <blackjack/fault.hpp>
#include <blackjack/narration.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

std::string reason_for(const Refusal& refusal) {
    using enum Refusal::Code;
    const std::int64_t number = refusal.number;
    const std::string amount = money_text(refusal.amount);
    const std::string limit = money_text(refusal.limit);
    switch (refusal.code) {
    case not_started: return "the game has not started";
    case already_started: return "the game has already started";
    case bad_setup: return refusal.detail;
    case bad_time: return "the time must lie in the years 0000 to 9999";
    case round_is_open: return fmt::format("round {} is still open", number);
    case wrong_bet_count: return "this table has " + boxes_text(number) + ": give one bet for all, or one for each";
    case no_betting: return "these rules have no betting";
    case bad_bet: return "a bet is whole chips, from 1 to " + with_commas(largest_bet_in_chips);
    case no_bet: return "at least one box needs a bet";
    case below_min_bet: return fmt::format("a bet of {} is below this table's minimum of {}", amount, limit);
    case above_max_bet: return fmt::format("a bet of {} is above this table's maximum of {}", amount, limit);
    case above_balance: return fmt::format("that would stake {}, and the balance is {}", amount, limit);
    case out_of_chips:
        return fmt::format("the game is over: the balance is {}, and a round takes at least {}", amount, limit);
    case no_more_moves: return "the game is over: a fair game has no new round after " + count_of(number, "move");
    case no_more_shoes: return "the game is over: it ends with shoe " + with_commas(number);
    case dealt_by_shoe:
        return "the game is over: a fair game of format 2 is only finished, as its house knows each whole shoe";
    case cannot_afford:
        return fmt::format("that takes {} more, and only {} of the balance is not yet staked", amount, limit);
    case split_ace_takes_one_card: return "a split ace takes only one card";
    case no_doubling: return "these rules have no doubling";
    case double_needs_two_cards: return "only a hand's first two cards may double";
    case no_double_after_split: return "these rules have no doubling after a split";
    case total_may_not_double: return fmt::format("only hard {} may double", refusal.detail);
    case no_splitting: return "these rules have no splitting";
    case not_a_pair: return "only two cards of equal value may split";
    case not_of_one_rank: return "only two cards of the same rank may split";
    case no_more_hands: return "these rules allow no more hands";
    case no_resplitting_aces: return "aces may not be split again";
    case no_surrender: return "these rules have no surrender";
    case no_surrender_against_ace: return "these rules have no surrender against an ace";
    case surrender_too_late: return "surrender is only the first action on an unsplit hand";
    case insurance_not_offered: return "insurance is offered only against an ace, before any other action";
    case no_insurance: return "these rules have no insurance";
    case no_round_open: return "no round is open";
    case not_players_turn: return "it is not the player's turn";
    case insurance_first: return "insure or decline first";
    case seed_has_noncharacter: return "a seed cannot hold a noncharacter, such as U+FFFF";
    case client_seed_unwanted: return "only a fair game takes a client seed";
    case client_seed_needed: return "a fair game's cards need a client seed";
    case bad_client_seed: return fmt::format("a client seed is UTF-8 text of 1 to {} bytes", longest_client_seed);
    case client_seed_has_control: return "a client seed cannot hold a control character, such as a tab or a NUL";
    case nothing_to_disclose: return "only a fair game of format 2 discloses a shoe, once, and just after a round";
    case move_not_signed: return "the client seed is not the player's signature of this move after the latest receipt";
    case secret_unknown: return fmt::format("the house's secret {} is not at hand, so no card can be dealt", number);
    }
    return "";
}

std::string disorder_text(Seq previous, Seq seq) {
    if (seq <= previous) return fmt::format("event {} cannot come after event {}", seq, previous);
    if (seq == previous + 2) return fmt::format("event {} is missing", seq - 1);
    return fmt::format("events {} to {} are missing", previous + 1, seq - 1);
}

/// A wrong payout is the commonest complaint, so it is told in full.
std::string other_event_text(const Fault& fault) {
    const auto& recorded = fault.recorded.event;
    const auto& due = fault.expected.event;
    if (!recorded || !due || !recorded->net || !due->net || recorded->net == due->net)
        return "the rules give another event here";
    return fmt::format("the result {} should be {}", signed_money_text(*recorded->net), signed_money_text(*due->net));
}

}  // namespace

std::string message(const Refusal& refusal) {
    return refusal.action ? fmt::format("cannot {}: {}", name(*refusal.action), reason_for(refusal))
                          : reason_for(refusal);
}

std::string message(const Fault& fault) {
    using enum Fault::Code;
    std::string stray =
        "no sound chain leads to this receipt: its game has been cut short, rewritten or deleted, "
        "or was never in this file";
    const auto parts = fmt::format("it has the log's commitment, but parts from the log at event {}", fault.number);
    switch (fault.code) {
    case seal_differs: return "the seal does not match the events";
    case seal_missing: return "the seal is missing";
    case seal_inside_round: return "there is a seal here, but the round is not over";
    case seal_in_unsealed_log: return "this event has a seal, but game_start has none";
    case other_card: return "the shoe has another card here";
    case other_hole_card: return "this is not the card that was dealt face down";
    case too_many_copies: return "a shoe of " + count_of(fault.number, "deck") + " holds no more of " + fault.detail;
    case false_secret: return "this is not the secret that the house committed to, so no card of its shoe is proved";
    case secret_not_next:
        return "this is not the secret that the house committed to for this move, so its cards are not proved";
    case shoe_never_disclosed: return "its shoe was never disclosed";
    case shoe_falsely_disclosed: return "its shoe was disclosed with a false secret";
    case other_event: return other_event_text(fault);
    case refused: return message(*fault.refusal);
    case choice_due: return "it is the player's turn to " + choices_text(fault.choices);
    case needless_refill: return "the shoe was refilled though no card was needed";
    case disclosure_due: return "the shoe has ended, but its secret is not disclosed";
    case start_not_first: return "a game begins with game_start";
    case no_start: return "the record has no game_start";
    case cut_short: return "the record ends in the middle of an action";
    case unreadable: return "this is no readable event: " + fault.detail;
    case broken_file: return fault.detail;
    case out_of_order: return disorder_text(fault.number, fault.next);
    case end_missing: return "its end is missing";
    case wrong_tally: return "the running tally is wrong";
    case signature_without_seal: return "it has a signature, but no seal";
    case game_below_one: return "games are numbered from 1";
    case game_missing: return fmt::format("it is missing, though there is a game {}", fault.number);
    case trigger_altered:
        return "the trigger " + fault.detail + ", which keeps rows immutable, has been dropped or altered";
    case damaged_where_log_parts: return parts + ", and " + fault.detail;
    case stray_receipt: return stray;
    case stray_receipt_unchecked: return stray + "; and no house's key is at hand to check its signature";
    case stray_receipt_signed:
        return "the house signed a history which this file does not hold: the receipt's signature is good under the "
               "key " +
               fault.detail + ", and no sound chain leads to it. See first that it is no other game's receipt";
    case dealt_twice: return parts + ", so the house has dealt twice from the same secrets";
    case signature_false: return "the house did not sign this seal";
    case signature_missing: return "the signature is missing";
    case signature_misplaced: return "there is a signature here, where none belongs";
    case weak_key: return "the house's key has small order, so anybody can sign under it";
    case weak_player_key: return "the player's key has small order, so anybody can sign under it";
    case move_not_signed:
        return fmt::format("the player did not sign {} here, so the house may have chosen that move or its cards",
                           move_in_words(fault.detail));
    case other_house: return "it names another house than the one you gave";
    case no_house: return "it is not a fair game, so no house has signed it";
    case receipt_not_signed: return "the signature on this receipt is not the house's";
    }
    return "";
}

std::string fault_text(const Fault& fault) {
    if (fault.line > 0) return fmt::format("line {} (round {}): {}", fault.line, fault.round, message(fault));
    if (!fault.game) return message(fault);
    if (fault.seq == 0 && fault.round == 0) return fmt::format("game {}: {}", number(*fault.game), message(fault));
    return fmt::format("game {}, round {}, event {}: {}", number(*fault.game), fault.round, fault.seq, message(fault));
}

std::string damage_text(const SharedDamage& damage) {
    if (!damage) return "";
    const Fault& first = damage->first;
    if (first.code == Fault::Code::broken_file) return first.detail;
    const std::string subject = damage->round ? fmt::format("game {}, round {}", number(damage->game), *damage->round)
                                              : fmt::format("the start of game {}", number(damage->game));
    if (first.code == Fault::Code::shoe_never_disclosed || first.code == Fault::Code::shoe_falsely_disclosed)
        return subject + " is not proved: " + message(first);
    if (first.code == Fault::Code::end_missing) return subject + " is damaged: " + message(first);
    const std::string detail = fmt::format("at event {}, {}", first.seq, message(first));
    if (!damage->breaks_seal) return subject + " is damaged: " + detail;
    return subject + " does not match its seal" + (first.check() == Check::chain ? "" : ": " + detail);
}

Assurance assurance_by_move(bool player_signs) {
    constexpr std::string_view rules = "The play and the payouts follow the rules.";
    constexpr std::string_view answers = "That the house answered every move: one that it refused leaves no trace.";
    if (player_signs)
        return {{"The holder of the player's key made every bet and choice.",
                 "Without that key, the house could neither foresee nor choose a card.", rules},
                {"Whose key the player's is, or that it never signed two moves at one turn.", answers}};
    return {{"The house did not choose the cards, if the client seeds are your own and were unguessable.", rules},
            {"Who gave the client seeds or made the choices: no player signed them.",
             "That the house could not foresee the cards, unless you gave a new seed with each move.", answers}};
}

}  // namespace blackjack
