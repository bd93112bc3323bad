#include "engine/rules/play_rules.hpp"

#include <algorithm>

#include "engine/rules/event_traits.hpp"

namespace blackjack {
namespace {

// Each `obstacle` gives the reason that an action is forbidden, or nothing if it is allowed.
constexpr std::string_view no_obstacle;

bool is_split_ace(const Hand& cards, std::size_t hands) { return hands > 1 && cards[0].rank() == Rank::ace; }

std::string_view obstacle_to_hit(const Rules& rules, const Hand& cards, std::size_t hands) {
    return is_split_ace(cards, hands) && !rules.hit_split_aces ? "a split ace takes only one card" : no_obstacle;
}

std::string_view obstacle_to_double(const Rules& rules, const Hand& cards, std::size_t hands) {
    if (rules.doubling == Doubling::none) return "these rules have no doubling";
    if (cards.size() != 2) return "only a hand's first two cards may double";
    if (hands > 1 && !rules.double_after_split) return "these rules have no doubling after a split";
    const int total = cards.total().value();  // a soft total is at least 12
    if (rules.doubling == Doubling::nine_to_eleven && (total < 9 || total > 11)) return "only hard 9 to 11 may double";
    if (rules.doubling == Doubling::ten_to_eleven && (total < 10 || total > 11)) return "only hard 10 or 11 may double";
    return obstacle_to_hit(rules, cards, hands);
}

std::string_view obstacle_to_split(const Rules& rules, const Hand& cards, std::size_t hands) {
    if (rules.max_hands == 1) return "these rules have no splitting";
    if (!cards.is_pair()) return "only two cards of equal value may split";
    if (hands >= static_cast<std::size_t>(rules.max_hands)) return "these rules allow no more hands";
    return is_split_ace(cards, hands) && !rules.resplit_aces ? "aces may not be split again" : no_obstacle;
}

std::string_view obstacle_to_surrender(const Rules& rules, const Hand& cards, std::size_t hands) {
    if (!rules.surrender) return "these rules have no surrender";
    return cards.size() != 2 || hands > 1 ? "surrender is only the first action on an unsplit hand" : no_obstacle;
}

std::string_view obstacle(const Rules& rules, const Hand& cards, std::size_t hands, Action action) {
    switch (action) {
    case Action::hit: return obstacle_to_hit(rules, cards, hands);
    case Action::stand: return no_obstacle;
    case Action::double_down: return obstacle_to_double(rules, cards, hands);
    case Action::split: return obstacle_to_split(rules, cards, hands);
    case Action::surrender: return obstacle_to_surrender(rules, cards, hands);
    case Action::insure:
    case Action::decline: break;
    }
    return rules.insurance ? "insurance is offered only against an ace, before any other action"
                           : "these rules have no insurance";
}

bool has_ended(const Rules& rules, const PlayerHand& hand, std::size_t hands) {
    if (hand.cards.size() < 2) return false;
    if (hand.doubled || hand.surrendered || ends_hand(rules, hand.cards.total())) return true;
    if (hand.stood && rules.opponent == Opponent::dealer) return true;  // against a rival, standing is not final
    return !obstacle_to_hit(rules, hand.cards, hands).empty() && !obstacle_to_split(rules, hand.cards, hands).empty();
}

/// On either side.
bool has_natural(const Rules& rules, const Table& table) {
    return is_natural(rules, table.hands[0].cards, table.is_split()) || is_natural(rules, table.dealer, false);
}

bool insurance_on_offer(const Rules& rules, const Table& table) {
    return rules.insurance && table.insurance == Insurance::undecided && table.dealer[0].rank() == Rank::ace;
}

Event player_event(Kind kind, const Table& table, std::size_t index) {
    Event event{.kind = kind, .seat = Seat::player};
    if (table.is_split()) event.hand = table.hands[index].number;
    return event;
}

Event opponent_move(const Rules& rules, const Table& table) {
    return {.kind = opponent_draws(rules, table.dealer.total()) ? Kind::hit : Kind::stand, .seat = Seat::dealer};
}

Settlement settlement(const Rules& rules, const Table& table, const PlayerHand& hand) {
    const bool player_natural = is_natural(rules, hand.cards, table.is_split());
    const bool dealer_natural = is_natural(rules, table.dealer, false);
    if (player_natural && dealer_natural) return {Outcome::push, Reason::natural, {}};
    if (player_natural) return {Outcome::win, Reason::natural, natural_winnings(rules, table.stake)};
    if (dealer_natural) return {Outcome::lose, Reason::natural, -table.stake};
    if (hand.surrendered) return {Outcome::lose, Reason::surrender, surrender_net(table.stake)};
    // A hand that busts has lost before the dealer draws; a rival draws regardless.
    const bool lost_already = rules.opponent == Opponent::dealer && hand.cards.total().bust();
    return showdown(hand.cards.total(), lost_already ? Total{} : table.dealer.total(), stake_of(hand, table.stake));
}

Event settled(Event event, const Settlement& result) {
    event.outcome = result.outcome;
    event.reason = result.reason;
    event.net = result.net;
    return event;
}

std::optional<Event> next_settlement(const Rules& rules, const Table& table) {
    if (table.insurance == Insurance::taken && !table.insurance_result) {
        const bool pays = is_natural(rules, table.dealer, false);
        return settled({.kind = Kind::settle, .seat = Seat::player},
                       {pays ? Outcome::win : Outcome::lose, Reason::insurance, insurance_net(table.stake, pays)});
    }
    for (std::size_t index = 0; index < table.hands.size(); ++index) {
        if (table.hands[index].result) continue;
        return settled(player_event(Kind::settle, table, index), settlement(rules, table, table.hands[index]));
    }
    return std::nullopt;
}

std::optional<Event> forced_against_dealer(const Rules& rules, const Table& table) {
    if (table.dealer.size() < 2) {
        if (table.hands[0].cards.size() == table.dealer.size()) return player_event(Kind::deal, table, 0);
        return Event{.kind = Kind::deal, .seat = Seat::dealer, .face_down = table.dealer.size() == 1};
    }
    if (insurance_on_offer(rules, table)) return std::nullopt;

    if (const auto active = active_hand(rules, table); active && !has_natural(rules, table)) {
        if (table.hands[*active].cards.size() < 2) return player_event(Kind::deal, table, *active);
        return std::nullopt;
    }
    if (table.hole_hidden) return Event{.kind = Kind::reveal, .seat = Seat::dealer, .card = table.dealer[1]};

    if (!table.dealer_stood && !table.dealer.total().bust() && dealer_must_play(rules, table))
        return opponent_move(rules, table);
    return next_settlement(rules, table);
}

std::optional<Event> forced_against_rival(const Rules& rules, const Table& table) {
    const PlayerHand& hand = table.hands[0];
    if (hand.cards.size() < 2) return player_event(Kind::deal, table, 0);
    if (table.dealer.size() < 2) return Event{.kind = Kind::deal, .seat = Seat::dealer};
    if (table.player_moved_last) return opponent_move(rules, table);
    const bool someone_bust = hand.cards.total().bust() || table.dealer.total().bust();
    if (someone_bust || (hand.stood && table.dealer_stood)) return next_settlement(rules, table);
    return std::nullopt;
}

}  // namespace

Money natural_winnings(const Rules& rules, Money stake) {
    switch (rules.natural_pays) {
    case NaturalPays::three_to_two: return stake * 3 / 2;
    case NaturalPays::six_to_five: return stake * 6 / 5;
    case NaturalPays::two_to_one: return stake * 2;
    case NaturalPays::even: break;
    }
    return stake;
}

ActionSet hand_actions(const Rules& rules, const PlayerHand& hand, std::size_t hands) {
    ActionSet actions;
    if (has_ended(rules, hand, hands)) return actions;
    for (const Action action : all_actions) {
        if (obstacle(rules, hand.cards, hands, action).empty()) actions.add(action);
    }
    return actions;
}

std::optional<std::size_t> active_hand(const Rules& rules, const Table& table) {
    for (std::size_t index = 0; index < table.hands.size(); ++index) {
        if (!has_ended(rules, table.hands[index], table.hands.size())) return index;
    }
    return std::nullopt;
}

bool dealer_must_play(const Rules& rules, const Table& table) {
    return !has_natural(rules, table) && std::ranges::any_of(table.hands, is_live);
}

std::optional<Event> forced_event(const Rules& rules, const Table& table) {
    if (!table.open) return std::nullopt;
    return rules.opponent == Opponent::dealer ? forced_against_dealer(rules, table)
                                              : forced_against_rival(rules, table);
}

ActionSet legal_actions(const Rules& rules, const Table& table) {
    if (!table.open || forced_event(rules, table)) return {};
    if (insurance_on_offer(rules, table)) return {Action::insure, Action::decline};
    return hand_actions(rules, table.hands[active_hand(rules, table).value_or(0)], table.hands.size());
}

std::string_view why_not(const Rules& rules, const Table& table, Action action) {
    if (!table.open) return "no round is open";
    if (forced_event(rules, table)) return "it is not the player's turn";
    if (insurance_on_offer(rules, table)) return "insure or decline first";
    return obstacle(rules, table.hands[active_hand(rules, table).value_or(0)].cards, table.hands.size(), action);
}

Event chosen_event(const Rules& rules, const Table& table, Action action) {
    return player_event(kind_of(action), table, active_hand(rules, table).value_or(0));
}

}  // namespace blackjack
