// The faults in other programs' hands, in words.
#include <blackjack/foreign_hands.hpp>
#include <blackjack/narration.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

constexpr const char* each_hand_counts = "each split hand has a stake of its own";

/// The key that bars an action, or else the rule in words.
std::string rule_against(const Rules& rules, const Table& table, Action action) {
    const Turn turn = whose_turn(rules, table).value_or(Turn{});
    const TableBox& box = table.box(turn.box);
    const Hand& cards = box.hands[turn.hand].cards;
    if (action == Action::insure || action == Action::decline) return key_text(rules, "insurance");
    if (action == Action::surrender) return key_text(rules, "surrender");
    if (action == Action::split && !is_pair(rules, cards))
        return is_pair(Rules{}, cards) ? key_text(rules, "split_by") : "only a pair may split";
    if (action == Action::split)
        return key_text(rules,
                        is_split_ace(cards, box.hands.size()) && !rules.resplit_aces ? "resplit_aces" : "max_hands");
    if (takes_one_card(rules, cards, box.hands.size())) return key_text(rules, "hit_split_aces");
    return key_text(rules, box.is_split() && !rules.double_after_split ? "double_after_split" : "double");
}

std::string rule_for(const Rules& rules, Action action) {
    if (action == Action::hit) return "each hit adds a card";
    if (action == Action::stand) return "a bust ends the hand";
    if (action == Action::split) return rules.max_hands > 1 ? "a split makes two hands" : key_text(rules, "max_hands");
    if (action == Action::double_down && rules.doubling == Doubling::any) return "a double takes one card";
    if (action == Action::surrender && rules.surrender) return "a surrender takes no card";
    return key_text(rules, action == Action::insure || action == Action::decline ? "insurance" : name(action));
}

std::string rule_behind(const Rules& rules, const Settlement& result) {
    switch (result.reason) {
    case Reason::natural:
        if (result.outcome == Outcome::win) return key_text(rules, "natural_pays");
        return "a blackjack beats every other hand";
    case Reason::player_bust:
    case Reason::dealer_bust: return "a bust loses";
    case Reason::both_bust: return "two busts push";
    case Reason::surrender: return "a surrender loses half";
    case Reason::charlie: return key_text(rules, "charlie");
    case Reason::insurance:
    case Reason::totals: break;
    }
    return "the higher total wins";
}

std::string rule_behind_net(const Rules& rules, const TableBox& box) {
    if (box.insurance_result) return "insurance costs half the stake and pays 2:1";
    if (box.is_split()) return each_hand_counts;
    if (box.hands[0].doubled) return "a double is for twice the stake";
    const Settlement& result = *box.hands[0].result;
    return result.reason == Reason::totals && result.outcome == Outcome::win ? "a win pays 1:1"
                                                                             : rule_behind(rules, result);
}

std::string rule_that_ended_play(const Rules& rules, const TableBox& box, const ForeignHand& claimed) {
    const auto is_overdrawn = [&](std::size_t hand) {
        return box.hands[hand].cards.size() < claimed.player[hand].size();
    };
    bool is_any_overdrawn = false;
    for (std::size_t index = 0; index < box.hands.size(); ++index) is_any_overdrawn |= is_overdrawn(index);
    for (std::size_t index = 0; index < box.hands.size(); ++index) {
        const PlayerHand& hand = box.hands[index];
        if (is_any_overdrawn && !is_overdrawn(index)) continue;
        if (hand.doubled) return "a double takes one card";
        if (hand.stood || hand.surrendered || hand.cards.total().bust()) continue;
        if (is_charlie(rules, hand.cards)) return key_text(rules, "charlie");
        const bool stands_on_21 = hand.cards.total().value() == best_total && rules.stand_on_21;
        return key_text(rules, stands_on_21 ? "stand_on_21" : "hit_split_aces");
    }
    return "a bust, a stand or a surrender ends the hand";
}

/// Of a fault in what is claimed of the result: "recorded win, expected lose (18 against 20)"
std::string claim_text(const ForeignFault& fault, const Rules& rules) {
    using enum ForeignFault::Code;
    const ForeignHand& claimed = fault.claimed;
    const TableBox& box = fault.table.box(claimed.box);
    const std::size_t index = fault.hand.value_or(0);
    const PlayerHand& hand = box.hands[index];
    const std::string showdown =
        fmt::format("{} against {}", player_standing_text(rules, hand.cards, box.is_split()),
                    claimed.dealer.size() < 2 ? "any hand" : standing_text(rules, fault.table.dealer));
    const auto text = [](auto recorded, auto expected, const std::string& why) {
        return fmt::format("recorded {}, expected {} ({})", recorded, expected, why);
    };
    if (fault.code == wrong_reason) return text(name(fault.reason), name(hand.result->reason), showdown);
    if (fault.code == wrong_outcome)
        return text(claimed.outcomes[index].may_be_push ? "no win" : name(claimed.outcomes[index].outcome),
                    name(fault.hand ? hand.result->outcome : outcome_of(box.net())),
                    fault.hand ? showdown : "over all hands");
    const std::string why = (box.is_split() ? "over all hands" : showdown + (hand.doubled ? ", doubled" : "")) +
                            (box.insurance_result ? ", insured" : "");
    const std::string net = fmt::format("{:.12g}", *claimed.net);
    if (fault.code == wrong_sign) return text(net, name(outcome_of(box.net())), why);
    return text(net, fmt::format("{:.12g}", in_chips(box.net()) * *claimed.stake), why);
}

bool has_charlie(const Rules& rules, const Table& table) {
    return std::ranges::any_of(table.boxes, [&](const TableBox& box) {
        return std::ranges::any_of(box.hands, [&](const PlayerHand& hand) { return is_charlie(rules, hand.cards); });
    });
}

}  // namespace

std::string cause_text(const ForeignFault& fault, const Rules& rules) {
    using enum ForeignFault::Code;
    const std::string opponent = "the " + std::string(name(rules.opponent));
    switch (fault.code) {
    case no_cards: return "the player has no cards";
    case no_such_box: return "there is no such box";
    case other_dealer: return "the dealer's cards are not those of this round's first box";
    case too_many_copies: return "a card is dealt too often";
    case refused: return "the player " + message(fault.refusal);
    case hands_not_apart: return "the player split, but the hands are not listed apart with '|'";
    case too_few_cards: return "the player has too few cards for this play";
    case no_second_card: return opponent + "'s second card is missing";
    case dealer_stopped_early: return opponent + " stopped early";
    case play_after_natural: return "play went on after a blackjack";
    case play_after_hand: return "the player played on after the hand had ended";
    case dealer_drew_late:
    case dealer_drew_needlessly: return opponent + " drew late";
    case action_not_taken: return "wrong action";
    case outcome_count: return "there must be one outcome, or one for each hand";
    case reason_count: return "there must be one reason, or one for each hand";
    case wrong_outcome:
    case wrong_sign: return "wrong outcome";
    case wrong_reason: return "wrong reason";
    case bad_stake: return "wrong stake";
    case wrong_payout: return "wrong payout";
    }
    return "";
}

std::string message(const ForeignFault& fault, const Rules& rules) {
    using enum ForeignFault::Code;
    std::string cause = cause_text(fault, rules);
    const std::string total = total_text(fault.table.dealer.total());
    switch (fault.code) {
    case no_such_box:
        return fmt::format("there is no box {}: these rules have {}", fault.claimed.box, boxes_text(rules.boxes));
    case too_many_copies: return fault.detail;
    case bad_stake: return fmt::format("the stake cannot be {:.12g}", *fault.claimed.stake);
    case dealer_stopped_early: return cause + ": " + total + " must draw";
    case dealer_drew_late: return cause + ": the round was over at " + total;
    case dealer_drew_needlessly:
        return cause + ": the player had already " + (has_charlie(rules, fault.table) ? "finished" : "lost");
    case action_not_taken:
        return fmt::format("{}: recorded {}, but the player did not, or was not allowed to", cause,
                           name(*fault.claimed.one_action));
    case wrong_outcome:
    case wrong_sign:
    case wrong_reason:
    case wrong_payout: return cause + ": " + claim_text(fault, rules);
    default: return cause;
    }
}

std::string rule_broken_by(const ForeignFault& fault, const Rules& rules) {
    using enum ForeignFault::Code;
    const TableBox& box = fault.table.box(fault.claimed.box);
    const Total dealer = fault.table.dealer.total();
    const bool is_about_soft_17 = dealer.soft() && dealer.value() == 17 && rules.stand_on == 17;
    switch (fault.code) {
    case no_cards:
    case no_second_card: return "a hand starts with two cards";
    case no_such_box: return key_text(rules, "boxes");
    case other_dealer: return "all boxes play against one hand";
    case too_many_copies: return key_text(rules, "decks");
    case refused: return rule_against(rules, fault.table, *fault.refusal.action);
    case hands_not_apart: return "a split makes two hands";
    case too_few_cards: return "a hand starts with two cards, and each hit or double adds one";
    case dealer_stopped_early:
    case dealer_drew_late: return key_text(rules, is_about_soft_17 ? "hit_soft_17" : "stand_on");
    case play_after_natural: return "a blackjack ends the round";
    case play_after_hand: return rule_that_ended_play(rules, box, fault.claimed);
    case dealer_drew_needlessly: return "the dealer draws only against a live hand";
    case action_not_taken: return rule_for(rules, *fault.claimed.one_action);
    case outcome_count:
    case reason_count: return "each hand has one outcome";
    case wrong_outcome: return fault.hand ? rule_behind(rules, *box.hands[*fault.hand].result) : each_hand_counts;
    case wrong_reason: return rule_behind(rules, *box.hands[fault.hand.value_or(0)].result);
    case bad_stake: return "a stake is more than nothing";
    case wrong_sign:
    case wrong_payout: return rule_behind_net(rules, box);
    }
    return "";
}

}  // namespace blackjack
