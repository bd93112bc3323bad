#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

using HandVisitor = std::function<void(const Hand&, double chance, const Unseen& rest)>;

void for_each_two_cards(const Unseen& unseen, const HandVisitor& visit) {
    for_each_draw(unseen, false, [&](int first, double first_chance, const Unseen& after_first) {
        for_each_draw(after_first, false, [&](int second, double second_chance, const Unseen& rest) {
            if (second < first) return;
            const double orders = second == first ? 1 : 2;
            visit({card_worth(first), card_worth(second)}, orders * first_chance * second_chance, rest);
        });
    });
}

void for_each_opponent(const Rules& rules, const Unseen& unseen, const HandVisitor& visit) {
    if (rules.opponent == Opponent::rival) {
        for_each_two_cards(unseen, visit);
    } else {
        for_each_draw(unseen, false,
                      [&](int up, double chance, const Unseen& rest) { visit({card_worth(up)}, chance, rest); });
    }
}

/// Where pairs go by rank, two cards worth ten are a pair of each rank in turn, or else no pair.
void for_each_players_hand(const Rules& rules, const Unseen& unseen, const HandVisitor& visit) {
    for_each_two_cards(unseen, [&](const Hand& hand, double chance, const Unseen& rest) {
        if (rules.split_by == SplitBy::value || hand.total().hard() != 2 * ten_points) {
            visit(hand, chance, rest);
            return;
        }
        double unlike = 1;
        for (const Rank rank : {Rank::ten, Rank::jack, Rank::queen, Rank::king}) {
            const Card card(rank, Suit::spades);
            const double alike = share_that_pairs(rules, rest, card) * share_that_pairs(rules, rest, card, 1);
            Unseen without = rest;
            without.note_rank(rank);
            without.note_rank(rank);
            if (alike > 0) visit({card, card}, chance * alike, without);
            unlike -= alike;
        }
        visit({hand[0], Card(Rank::king, Suit::spades)}, chance * unlike, rest);
    });
}

Hand named_hand(std::span<const CardPattern> cards, std::string_view owner) {
    Hand hand;
    for (const CardPattern& card : cards) hand.add({card.rank, card.suit.value_or(Suit::spades)});
    if (hand.total().bust()) throw Error(fmt::format("the {}'s hand is bust, so there is no decision", owner));
    return hand;
}

Unseen unseen_after(const Rules& rules, std::span<const CardPattern> player, std::span<const CardPattern> opponent,
                    std::span<const CardPattern> seen) {
    // Only values matter here, so any four ranks stand for the tens: "T" may be named sixteen times a deck.
    Unseen unseen{.shoe = CardCounts::of_decks(rules.decks)};
    std::vector<CardPattern> with_suits;
    for (const auto cards : {player, opponent, seen}) {
        for (const CardPattern& card : cards) {
            if (unseen.shoe[points(card.rank)] == 0) {
                throw Error(fmt::format("more cards worth {} than the shoe holds",
                                        label(static_cast<Rank>(points(card.rank)))));
            }
            unseen.shoe.remove(points(card.rank));
            unseen.note_rank(card.rank);
            if (card.suit) with_suits.push_back(card);
        }
    }
    pick_cards(with_suits, rules.decks);
    for (const CardPattern& card : seen) unseen.discards.add(points(card.rank));
    if (unseen.shoe.size() == 0) unseen = {.shoe = unseen.discards, .tens_seen = unseen.tens_seen};
    return unseen;
}

}  // namespace

// A card whose rank is not known is as likely to be of any that is left, so it changes no share.
double share_that_pairs(const Rules& rules, const Unseen& unseen, Card card, int gone) {
    if (rules.split_by == SplitBy::value || card.points() != ten_points) return 1;
    const auto left = [&](int seen) { return std::max(rules.decks * suit_count - seen, 0); };
    const int alike = left(unseen.tens_seen[static_cast<std::size_t>(card.rank()) - ten_points]) - gone;
    int all = -gone;
    for (const int seen : unseen.tens_seen) all += left(seen);
    return alike > 0 ? static_cast<double>(alike) / all : 0;
}

std::unique_ptr<Solver> make_solver(const Rules& rules, FixedPlay play) {
    return rules.opponent == Opponent::rival ? make_rival_solver(rules, std::move(play))
                                             : make_dealer_solver(rules, std::move(play));
}

bool is_solvable(const PlayerView& view) {
    const bool opponent_fits =
        view.rules.opponent == Opponent::dealer ? view.dealer.size() == 1 : view.dealer.size() >= 2;
    return opponent_fits && !view.legal.empty() && view.hand().size() >= 2 && view.unseen.shoe.size() > 0;
}

PlayerView view_of_hands(const Rules& rules, const Hand& player, const Hand& opponent, const Unseen& unseen) {
    PlayerView view{.rules = rules, .stake = one_chip, .dealer = opponent, .unseen = unseen};
    view.hands.push_back({.cards = player});
    if (!is_natural(rules, player, false)) view.legal = hand_actions(rules, view.hands[0], {1, opponent[0]});
    view.legal.add(Action::stand);
    return view;
}

PlayerView view_of_named_cards(const Rules& rules, std::span<const CardPattern> player,
                               std::span<const CardPattern> opponent, std::span<const CardPattern> seen) {
    const bool rival = rules.opponent == Opponent::rival;
    if (player.size() < 2) throw Error("the player's hand needs at least two cards");
    if (rival && opponent.size() < 2) throw Error("against a rival, give its whole hand: at least two cards");
    if (!rival && opponent.size() != 1) throw Error("give the dealer's up card alone");

    const Unseen unseen = unseen_after(rules, player, opponent, seen);
    return view_of_hands(rules, named_hand(player, "player"), named_hand(opponent, name(rules.opponent)), unseen);
}

Unseen shoe_without(const Rules& rules, std::span<const CardPattern> seen) { return unseen_after(rules, {}, {}, seen); }

Unseen full_shoe_without(const Rules& rules, const Hand& player, const Hand& opponent) {
    Unseen unseen{.shoe = CardCounts::of_decks(rules.decks)};
    for (const Hand& hand : {player, opponent}) {
        for (const Card card : hand) {
            unseen.shoe.remove(card.points());
            if (rules.split_by == SplitBy::rank) unseen.note_rank(card.rank());
        }
    }
    return unseen;
}

void for_each_deal(const Rules& rules, const Unseen& shoe,
                   const std::function<void(const PlayerView&, double chance)>& visit, const Watch& watch) {
    double done = 0;
    for_each_opponent(rules, shoe, [&](const Hand& opponent, double opponent_chance, const Unseen& after_opponent) {
        watch.report("working out the odds", std::exchange(done, done + opponent_chance), 1.0);
        for_each_players_hand(rules, after_opponent, [&](const Hand& player, double player_chance, const Unseen& rest) {
            visit(view_of_hands(rules, player, opponent, rest), opponent_chance * player_chance);
        });
    });
}

double round_value(const Rules& rules, const Unseen& shoe, FixedPlay play, const Watch& watch) {
    return round_value(rules, shoe, *make_solver(rules, std::move(play)), watch);
}

double round_value(const Rules& rules, const Unseen& shoe, Solver& solver, const Watch& watch) {
    double value = 0;
    const auto add = [&](const PlayerView& view, double chance) { value += chance * solver.dealt_value(view); };
    for_each_deal(rules, shoe, add, watch);
    return value;
}

}  // namespace blackjack
