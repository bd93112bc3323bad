// All the rules of play, each written once: what a hand may do, what it wins, and the course of a round. They know the
// table but not the shoe, so `decide`, the odds, the simulator and the checker of other programs' hands all share them.
#pragma once

#include <blackjack/refusal.hpp>
#include <blackjack/table.hpp>

namespace blackjack {

// The rules of one hand: when it ends, and what it may do until then.

constexpr bool opponent_draws(const Rules& rules, Total total) {
    return total.value() < rules.stand_on || (rules.hit_soft_17 && total.value() == 17 && total.soft());
}

constexpr bool is_natural(const Rules& rules, const Hand& hand, bool after_split) {
    return rules.opponent == Opponent::dealer && !after_split && hand.is_two_card_21();
}

constexpr bool has_natural(const Rules& rules, const TableBox& box) {
    return is_natural(rules, box.hands[0].cards, box.hands.size() > 1);
}

constexpr bool may_make_natural(Card up) { return up.points() == ace_points || up.points() == ten_points; }

/// Whether the hole card is looked at before the boxes play, so that a natural ends the round there.
constexpr bool dealer_looks(const Rules& rules, Card up) {
    return rules.hole_card && (rules.peek == Peek::all || (rules.peek == Peek::ace && up.rank() == Rank::ace));
}

constexpr bool offers_insurance(const Rules& rules, Card up) { return rules.insurance && up.rank() == Rank::ace; }

constexpr bool is_pair(const Rules& rules, const Hand& hand) {
    if (hand.size() != 2) return false;
    return rules.split_by == SplitBy::rank ? hand[0].rank() == hand[1].rank() : hand[0].points() == hand[1].points();
}

constexpr bool is_charlie(const Rules& rules, Total total, std::size_t cards) {
    return rules.charlie > 0 && cards >= static_cast<std::size_t>(rules.charlie) && !total.bust();
}

constexpr bool is_charlie(const Rules& rules, const Hand& hand) { return is_charlie(rules, hand.total(), hand.size()); }

/// By its cards alone.
constexpr bool ends_hand(const Rules& rules, Total total, std::size_t cards) {
    return total.bust() || (rules.stand_on_21 && total.value() == best_total) || is_charlie(rules, total, cards);
}

/// An early surrender stands even if the dealer then has a natural.
constexpr bool surrender_is_early(const Rules& rules, Card up) {
    return rules.early_surrender == EarlySurrender::all ||
           (rules.early_surrender == EarlySurrender::ten && up.rank() != Rank::ace);
}

/// Where a hand is played.
struct HandSetting {
    std::size_t hands = 1;  ///< At its box.
    Card up;
};

constexpr bool is_split_ace(const Hand& cards, std::size_t hands) { return hands > 1 && cards[0].rank() == Rank::ace; }

constexpr bool takes_one_card(const Rules& rules, const Hand& cards, std::size_t hands) {
    return is_split_ace(cards, hands) && !rules.hit_split_aces;
}

/// What may be done with a hand of two or more cards. Empty once the hand has ended.
ActionSet hand_actions(const Rules& rules, const PlayerHand& hand, HandSetting setting);

/// Why an action is forbidden to a hand that has not ended; nothing if it is allowed.
using Obstacle = std::optional<Refusal::Code>;
Obstacle obstacle(const Rules& rules, const Hand& cards, HandSetting setting, Action action);

/// Inline, because it is asked of every hand before every event.
inline bool has_ended(const Rules& rules, const PlayerHand& hand, HandSetting setting) {
    if (hand.cards.size() < 2) return false;
    if (hand.stood && rules.opponent == Opponent::dealer) return true;  // against a rival, standing is not final
    if (hand.doubled || hand.surrendered || ends_hand(rules, hand.cards.total(), hand.cards.size())) return true;
    return takes_one_card(rules, hand.cards, setting.hands) && obstacle(rules, hand.cards, setting, Action::split);
}

// What each bet wins or loses.

constexpr Money stake_of(const PlayerHand& hand, Money first_stake) { return first_stake * (hand.doubled ? 2 : 1); }

/// Who wins when there is no natural and no surrender.
constexpr Settlement showdown(Total player, Total opponent, Money stake) {
    if (player.bust() && opponent.bust()) return {Outcome::push, Reason::both_bust, {}};
    if (player.bust()) return {Outcome::lose, Reason::player_bust, -stake};
    if (opponent.bust()) return {Outcome::win, Reason::dealer_bust, stake};
    if (player.value() == opponent.value()) return {Outcome::push, Reason::totals, {}};
    if (player.value() > opponent.value()) return {Outcome::win, Reason::totals, stake};
    return {Outcome::lose, Reason::totals, -stake};
}

constexpr Money natural_winnings(const Rules& rules, Money stake) {
    return stake * rules.natural_pays.on_one_chip.hundredths / one_chip.hundredths;
}
constexpr Money surrender_net(Money stake) { return -stake / 2; }
constexpr Money insurance_net(Money stake, bool dealer_natural) { return dealer_natural ? stake : -stake / 2; }

/// Whether a dealer's natural would take only the box's first stake, though more has been put up.
bool has_spared_bets(const Rules& rules, const TableBox& box);

/// Of the hand at this index, once the dealer has finished.
Settlement settlement(const Rules& rules, const TableBox& box, std::size_t index, const Hand& dealer);
Settlement insurance_settlement(const Rules& rules, const TableBox& box, const Hand& dealer);

// The course of a round.

/// A new shoe is taken before a round once this many cards have left the old one.
constexpr std::size_t cut_position(const Rules& rules) {
    return static_cast<std::size_t>(rules.decks * deck_size * rules.penetration / 100);
}

struct Turn {
    BoxNumber box = 1;
    std::size_t hand = 0;  ///< Its index at that box.
    bool is_about_insurance = false;
};

/// Once the cards are dealt: the box that is to answer the offer of insurance, or else the hand that is being played.
std::optional<Turn> whose_turn(const Rules& rules, const Table& table);

/// Whether some hand has yet to meet the dealer's: it is not bust, surrendered, a natural or a Charlie.
bool has_live_hand(const Rules& rules, const Table& table);

/// What the rules make happen next, still without its place in the game or a card from the shoe.
/// Nothing if it is a player's turn or no round is open.
std::optional<Event> forced_event(const Rules& rules, const Table& table);

/// Empty unless it is a player's turn. What the table's purse cannot pay for is left out.
ActionSet legal_actions(const Rules& rules, const Table& table);

/// Nothing if the action is legal now.
std::optional<Refusal> refusal_of_action(const Rules& rules, const Table& table, Action action);
/// `stakes` should have one for each box.
std::optional<Refusal> refusal_of_stakes(const Rules& rules, std::span<const Money> stakes);

/// The event that records a legal action, still without its place in the game or a card from the shoe.
Event chosen_event(const Rules& rules, const Table& table, Action action);

}  // namespace blackjack
