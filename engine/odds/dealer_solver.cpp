#include <blackjack/play_rules.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

// Adds up the hands of a split in which the pair is split again whenever the rules allow.
//
// When hands are played by a fixed plan, the order of the cards does not matter, so all second cards can be thought
// dealt first. Each is the pair's value or another. "Another" is "any" less "the pair's", so every case reduces to
// shoes that lack a few more cards of the pair's value.

/// One split hand's value, times the chance that a given number of other hands' second cards made the pair again.
struct SplitHandValue {
    double any_card = 0;
    double other_card = 0;  ///< Counting only second cards that do not make the pair.
};

constexpr std::size_t pair_cards_that_matter(int resplits) { return 2 * static_cast<std::size_t>(resplits); }

/// The second cards dealt so far.
struct Dealt {
    std::size_t pairs = 0;
    int others = 0;
};

double hand_value(std::span<const SplitHandValue> hands, double SplitHandValue::* which, Dealt elsewhere) {
    if (elsewhere.others == 0) return hands[elsewhere.pairs].*which;
    return hand_value(hands, which, {elsewhere.pairs, elsewhere.others - 1}) -
           hand_value(hands, which, {elsewhere.pairs + 1, elsewhere.others - 1});
}

double sum_over_second_cards(std::span<const SplitHandValue> hands, int waiting, int resplits, Dealt dealt) {
    if (waiting > 0 && resplits > 0) {
        return sum_over_second_cards(hands, waiting + 1, resplits - 1, {dealt.pairs + 1, dealt.others}) +
               sum_over_second_cards(hands, waiting - 1, resplits, {dealt.pairs, dealt.others + 1});
    }
    double value = 0;
    if (waiting > 0) value += waiting * hand_value(hands, &SplitHandValue::any_card, dealt);
    if (dealt.others > 0) {
        value += dealt.others * hand_value(hands, &SplitHandValue::other_card, {dealt.pairs, dealt.others - 1});
    }
    return value;
}

/// `hands[n]` is for n such second cards, from 0 to `pair_cards_that_matter(resplits)`.
double value_of_all_hands(std::span<const SplitHandValue> hands, int resplits) {
    return sum_over_second_cards(hands, 2, resplits, {});
}

// Exact values against a dealer.
//
// The dealer's second card is treated as if it were drawn after the player's cards, which leaves every chance as it is.
// Where the dealer does not look, a natural then takes the stake. After a look, a value inside this file counts rounds
// in which the dealer has a natural as 0; dividing by the chance of no natural, once, gives the value for a player who
// knows there is none.

class DealerSolver final : public Solver {
public:
    DealerSolver(const Rules& rules, FixedPlay play) : rules_(rules), play_(std::move(play)) {}

    ActionValues values(const PlayerView& view) override {
        const Position position = position_of(view);
        if (view.legal.contains(Action::decline)) return insurance_values(view);
        const double possible = looks(position) ? chance_of_no_natural(position) : 1;
        if (possible <= 0) throw Error("with those cards seen the dealer must have a natural, so there is no decision");
        const double spared_anyway = view.active > 0 ? spared(position) : 0;  // the box's first hand bears the loss
        ActionValues values;
        for (const Action action : all_actions) {
            if (view.legal.contains(action)) values.set(action, value_of(action, view) / possible + spared_anyway);
        }
        return values;
    }

    double dealt_value(const PlayerView& view) override {
        const double no_natural = chance_of_no_natural(position_of(view));
        if (is_natural(rules_, view.hand(), false)) return no_natural * natural_value();
        const double is_played = dealer_looks(rules_, view.dealer[0]) ? no_natural : 1;
        if (is_played <= 0) return -1;
        PlayerView playing = view;
        playing.legal = hand_actions(rules_, view.hands[0], {1, view.dealer[0]});
        const ActionValues choices = values(playing);
        return is_played * choices[play_ ? choice_of(play_, playing) : choices.best()] - (1 - is_played);
    }

    // Positions seldom recur from one round to the next, and a small table is a quick one.
    void trim() override { known_ = PositionMap<HitOrStand>(); }

private:
    struct HitOrStand {
        double stand;
        double hit;  ///< The same as `stand` where the hand has ended.
    };

    /// The hands that come of one split, with `extra` more cards of the pair's value known to be on other hands.
    struct SplitHands {
        int pair;
        int extra;
        PositionMap<double> known;
    };

    DealerFinish& dealer(const Position& position) {
        auto& finish = finishes_[static_cast<std::size_t>(position.opponent.hard() - 1)];
        if (!finish) finish.emplace(rules_, position.opponent);
        return *finish;
    }

    bool looks(const Position& position) const { return dealer_looks(rules_, card_worth(position.opponent.hard())); }
    double natural_value() const { return in_chips(natural_winnings(rules_, one_chip)); }
    double chance_of_no_natural(const Position& position) { return dealer(position).no_natural(position.unseen); }

    /// The share of a stake that is lost, on average, to a natural which is still to be found.
    double lost_to_natural(const Position& position) {
        return looks(position) ? 0 : 1 - chance_of_no_natural(position);
    }
    /// What comes back of that, for each stake after a box's first.
    double spared(const Position& position) { return rules_.original_bets_only ? lost_to_natural(position) : 0; }

    Position with_card(const Position& position, int points, const Unseen& rest) const {
        const auto cards = static_cast<std::uint8_t>(rules_.charlie > 0 ? position.cards + 1 : 0);
        return {rest, position.player.plus(points), position.opponent, cards};
    }

    template <typename Value>
    double after_one_card(const Position& position, Value value) const {
        return average_over_draws(position.unseen, rules_.hole_card, [&](int points, const Unseen& rest) {
            return value(with_card(position, points, rest));
        });
    }

    double stand(const Position& position) {
        if (position.player.bust()) return looks(position) ? -chance_of_no_natural(position) : -1;
        const double without_natural = is_charlie(rules_, position.player, position.cards)
                                           ? chance_of_no_natural(position)
                                           : dealer(position).stand_value(position.player, position.unseen);
        return without_natural - lost_to_natural(position);
    }

    bool hits(const Position& position, const HitOrStand& values) const {
        if (!play_) return values.hit > values.stand;
        return !ends_hand(rules_, position.player, position.cards) &&
               play_(position.player, std::nullopt, position.opponent, {Action::hit, Action::stand}) == Action::hit;
    }

    HitOrStand hit_or_stand(const Position& position) {
        if (position.player.bust()) return {stand(position), stand(position)};
        if (const auto found = known_.find(position); found != known_.end()) return found->second;
        const double standing = stand(position);
        const double hitting = ends_hand(rules_, position.player, position.cards)
                                   ? standing
                                   : after_one_card(position, [&](const Position& next) {
                                         const HitOrStand values = hit_or_stand(next);
                                         return hits(next, values) ? values.hit : values.stand;
                                     });
        return known_[position] = {standing, hitting};
    }

    double double_down(const Position& position) {
        return after_one_card(position,
                              [&](const Position& next) { return 2 * hit_or_stand(next).stand + spared(next); });
    }

    double surrender(const Position& position, Card up) {
        const double half = in_chips(surrender_net(one_chip));
        return surrender_is_early(rules_, up) ? half
                                              : half * chance_of_no_natural(position) - lost_to_natural(position);
    }

    double value_of(Action action, const PlayerView& view) {
        const Position position = position_of(view);
        switch (action) {
        case Action::hit: return hit_or_stand(position).hit;
        case Action::double_down: return double_down(position);
        case Action::split: return split(view);
        case Action::surrender: return surrender(position, view.dealer[0]);
        default: break;
        }
        if (is_natural(rules_, view.hand(), view.hands.size() > 1))
            return natural_value() * chance_of_no_natural(position);
        return hit_or_stand(position).stand;
    }

    ActionValues insurance_values(const PlayerView& view) {
        const double no_natural = chance_of_no_natural(position_of(view));
        const double side_bet = no_natural * in_chips(insurance_net(one_chip, false)) +
                                (1 - no_natural) * in_chips(insurance_net(one_chip, true));
        ActionValues values;
        values.set(Action::decline, dealt_value(view));
        if (view.legal.contains(Action::insure)) values.set(Action::insure, values[Action::decline] + side_bet);
        return values;
    }

    /// The position as it would be had the hand not come of a split, which is how a split hand is taken to be played.
    static Position as_unsplit(Position position, const SplitHands& split) {
        position.unseen.shoe.add(split.pair, split.extra + 1);
        return position;
    }

    /// As one of the later hands, which a natural may spare. `split` makes up for the first.
    double stand_after_split(const Position& position) { return stand(position) + spared(position); }

    double play_split_hand(const Position& position, SplitHands& split) {
        if (position.player.bust()) return stand_after_split(position);
        if (const auto found = split.known.find(position); found != split.known.end()) return found->second;
        const HitOrStand unsplit = hit_or_stand(as_unsplit(position, split));
        const double value =
            hits(position, unsplit)
                ? after_one_card(position, [&](const Position& next) { return play_split_hand(next, split); })
                : stand_after_split(position);
        return split.known[position] = value;
    }

    bool doubles(const Position& position, ActionSet legal) {
        if (play_) return play_(position.player, std::nullopt, position.opponent, legal) == Action::double_down;
        const HitOrStand others = hit_or_stand(position);
        return double_down(position) > std::max(others.stand, others.hit);
    }

    double open_split_hand(const Position& position, int second_card, SplitHands& split) {
        const PlayerHand hand{.cards = {card_worth(split.pair), card_worth(second_card)}};
        const ActionSet legal = hand_actions(rules_, hand, {most_hands, card_worth(position.opponent.hard())});
        if (!legal.contains(Action::hit)) return stand_after_split(position);
        if (legal.contains(Action::double_down) && doubles(as_unsplit(position, split), legal))
            return 2 * after_one_card(position, [&](const Position& next) { return stand_after_split(next); });
        return play_split_hand(position, split);
    }

    double split(const PlayerView& view) {
        const int pair = view.hand()[0].points();
        int resplits = 0;
        for (std::size_t hands = view.hands.size() + 1;
             hand_actions(rules_, view.hands[view.active], {hands, view.dealer[0]}).contains(Action::split); ++hands) {
            ++resplits;
        }

        std::vector<SplitHandValue> hands(pair_cards_that_matter(resplits) + 1);
        const Position one_card =
            with_card({.unseen = {}, .player = {}, .opponent = view.dealer.total()}, pair, view.unseen);
        Unseen unseen = view.unseen;
        double chance = 1;
        for (std::size_t extra = 0; extra < hands.size() && chance > 0; ++extra) {
            SplitHands split{pair, static_cast<int>(extra), {}};
            const double pairs_again = share_that_pairs(rules_, view.unseen, view.hand()[0], split.extra);
            for_each_draw(unseen, rules_.hole_card, [&](int points, double draw_chance, const Unseen& rest) {
                const Position position = with_card(one_card, points, rest);
                const double value = chance * draw_chance * open_split_hand(position, points, split);
                hands[extra].any_card += value;
                hands[extra].other_card += points == pair ? value * (1 - pairs_again) : value;
            });
            const CardCounts& source = unseen.source(rules_.hole_card);
            chance *= pairs_again * source[pair] / source.size();
            unseen = unseen.after(pair, rules_.hole_card);
        }
        return value_of_all_hands(hands, resplits) - spared(one_card);
    }

    Rules rules_;
    FixedPlay play_;
    std::array<std::optional<DealerFinish>, ten_points> finishes_;
    PositionMap<HitOrStand> known_;
};

}  // namespace

std::unique_ptr<Solver> make_dealer_solver(const Rules& rules, FixedPlay play) {
    return std::make_unique<DealerSolver>(rules, std::move(play));
}

}  // namespace blackjack
