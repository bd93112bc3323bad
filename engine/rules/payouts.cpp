#include <blackjack/play_rules.hpp>

namespace blackjack {

bool has_spared_bets(const Rules& rules, const TableBox& box) {
    return rules.original_bets_only && (box.is_split() || box.hands[0].doubled);
}

Settlement settlement(const Rules& rules, const TableBox& box, std::size_t index, const Hand& dealer) {
    constexpr Settlement natural_push{Outcome::push, Reason::natural, {}};
    const auto lost_to_natural = [](Money stake) { return Settlement{Outcome::lose, Reason::natural, -stake}; };
    const PlayerHand& hand = box.hands[index];
    const Money stake = stake_of(hand, box.stake);
    const bool dealer_natural = is_natural(rules, dealer, false);

    if (has_natural(rules, box))
        return dealer_natural ? natural_push
                              : Settlement{Outcome::win, Reason::natural, natural_winnings(rules, stake)};
    if (hand.surrendered && (!dealer_natural || surrender_is_early(rules, dealer[0])))
        return {Outcome::lose, Reason::surrender, surrender_net(stake)};
    if (dealer_natural && has_spared_bets(rules, box)) return index == 0 ? lost_to_natural(box.stake) : natural_push;
    // A hand that busts has lost before the dealer draws; a rival draws regardless.
    if (rules.opponent == Opponent::dealer && hand.cards.total().bust())
        return showdown(hand.cards.total(), Total{}, stake);
    if (dealer_natural) return lost_to_natural(stake);
    if (is_charlie(rules, hand.cards)) return {Outcome::win, Reason::charlie, stake};
    return showdown(hand.cards.total(), dealer.total(), stake);
}

Settlement insurance_settlement(const Rules& rules, const TableBox& box, const Hand& dealer) {
    const bool pays = is_natural(rules, dealer, false);
    return {pays ? Outcome::win : Outcome::lose, Reason::insurance, insurance_net(box.stake, pays)};
}

}  // namespace blackjack
