#include <map>

#include <blackjack/play_rules.hpp>

#include "engine/odds/hand_tree.hpp"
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

// Exact values against a dealer. hand_tree.hpp says how a natural counts in them.

class DealerSolver final : public Solver {
public:
    DealerSolver(const Rules& rules, FixedPlay play) : rules_(rules), play_(std::move(play)) {}

    ActionValues values(const PlayerView& view) override {
        if (view.legal.contains(Action::decline)) return insurance_values(view);
        const double possible = dealer_looks(rules_, view.dealer[0]) ? no_natural(view) : 1;
        if (possible <= 0) throw Error("with those cards seen the dealer must have blackjack, so there is no decision");
        // The box's first hand bears the loss.
        const double spared_anyway = view.active > 0 ? spared(view, view.unseen) : 0;
        ActionValues values;
        for (const Action action : all_actions) {
            if (view.legal.contains(action)) values.set(action, value_of(action, view) / possible + spared_anyway);
        }
        return values;
    }

    double dealt_value(const PlayerView& view) override {
        if (is_natural(rules_, view.hand(), false)) return no_natural(view) * natural_value();
        const double is_played = dealer_looks(rules_, view.dealer[0]) ? no_natural(view) : 1;
        if (is_played <= 0) return -1;
        PlayerView playing = view;
        playing.legal = hand_actions(rules_, view.hands[0], {1, view.dealer[0]});
        if (play_) playing.legal = {play_(Observation::of(playing))};
        const ActionValues choices = values(playing);
        return is_played * choices[choices.best()] - (1 - is_played);
    }

    // Positions seldom recur from one round to the next.
    void trim() override { known_.clear(); }

private:
    using Index = HandTree::Index;

    struct Plain {
        double stand;
        double hit;
        double one_card;
    };

    TreeValues& against(const PlayerView& view) {
        auto& values = by_up_card_[static_cast<std::size_t>(view.dealer[0].points() - ace_points)];
        if (!values) values.emplace(rules_, view.dealer.total());
        return *values;
    }

    double natural_value() const { return in_chips(natural_winnings(rules_, one_chip)); }
    double no_natural(const PlayerView& view) { return against(view).no_natural(view.unseen); }

    /// What comes back of the loss to a natural, for each stake after a box's first.
    double spared(const PlayerView& view, const Unseen& unseen) {
        return rules_.original_bets_only ? against(view).lost_to_natural(unseen) : 0;
    }

    HandShape shape_of(const Hand& hand) const {
        return {hand.total(), static_cast<std::uint8_t>(rules_.charlie > 0 ? hand.size() : 0)};
    }

    /// One that is made for a shoe that may run out lasts until the next.
    const HandTree& tree_of(HandShape hand, const Unseen& unseen, bool deep) {
        if (!deep) return shallow_tree_.emplace(rules_, hand, unseen);
        return trees_.try_emplace(hand.key(), rules_, hand).first->second;
    }

    TreeValues::Guide guide_through(const HandTree& tree, const PlayerView& view) const {
        if (!play_) return nullptr;
        return [this, &tree, up = view.dealer.total()](Index index) {
            const HandShape hand = tree.nodes[index].hand;
            return play_({hand.total, up, {Action::hit, Action::stand}, hand.cards}) == Action::hit;
        };
    }

    Plain plain_values(const PlayerView& view) {
        const HandShape hand = shape_of(view.hand());
        const auto [known, is_new] = known_.try_emplace({key_of(view.unseen), hand.key(), view.dealer[0].points()});
        if (!is_new) return known->second;
        const HandTree& tree = tree_of(hand, view.unseen, is_deep(view.unseen.shoe));
        TreeValues& values = against(view);
        values.work_out(tree, view.unseen, guide_through(tree, view));
        return known->second = {values[0].stand, values[0].hit, values.one_card(0)};
    }

    double double_down(const PlayerView& view) {
        const auto spared_after = [&](int /*points*/, const Unseen& rest) { return spared(view, rest); };
        return 2 * plain_values(view).one_card + average_over_draws(view.unseen, rules_.hole_card, spared_after);
    }

    double surrender(const PlayerView& view) {
        const double half = in_chips(surrender_net(one_chip));
        if (surrender_is_early(rules_, view.dealer[0])) return half;
        return half * no_natural(view) - against(view).lost_to_natural(view.unseen);
    }

    double value_of(Action action, const PlayerView& view) {
        switch (action) {
        case Action::hit: return plain_values(view).hit;
        case Action::double_down: return double_down(view);
        case Action::split: return split(view);
        case Action::surrender: return surrender(view);
        default: break;
        }
        if (is_natural(rules_, view.hand(), view.hands.size() > 1)) return natural_value() * no_natural(view);
        return plain_values(view).stand;
    }

    ActionValues insurance_values(const PlayerView& view) {
        const double side_bet = no_natural(view) * in_chips(insurance_net(one_chip, false)) +
                                (1 - no_natural(view)) * in_chips(insurance_net(one_chip, true));
        ActionValues values;
        values.set(Action::decline, dealt_value(view));
        if (view.legal.contains(Action::insure)) values.set(Action::insure, values[Action::decline] + side_bet);
        return values;
    }

    /// For each node of the tree of a split hand's first card: hit or stand; or with its second card, double too.
    using SplitPlay = std::vector<Action>;

    /// A split hand is taken to be played as it would be had it not come of a split.
    SplitPlay play_after_split(const HandTree& tree, const PlayerView& view, const Unseen& unseen) {
        const Card pair = view.hand()[0];
        TreeValues& values = against(view);
        const auto guide = guide_through(tree, view);
        SplitPlay play(tree.nodes.size(), Action::stand);
        if (takes_one_card(rules_, {pair}, most_hands)) return play;
        if (!guide) values.work_out(tree, unseen, nullptr);
        for (Index index = 1; index < play.size(); ++index) {
            if (guide ? guide(index) : values[index].hits) play[index] = Action::hit;
        }
        for_each_draw(unseen, rules_.hole_card, [&](int points, double /*chance*/, const Unseen& rest) {
            const Index index = tree.nodes[0].after(points);
            const PlayerHand hand{.cards = {pair, card_worth(points)}};
            const ActionSet legal = hand_actions(rules_, hand, {most_hands, view.dealer[0]});
            if (!legal.contains(Action::double_down)) return;
            if (play_) {
                play[index] = play_(Observation::of(rules_, hand.cards, view.dealer.total(), legal));
            } else if (2 * values.one_card(index) + spared(view, rest) >
                       std::max(values[index].stand, values[index].hit)) {
                play[index] = Action::double_down;
            }
        });
        return play;
    }

    /// What a fixed play does with a pair that it has split once and does not split again, though it may.
    std::optional<Action> in_place_of_resplitting(const PlayerView& view) const {
        if (!play_) return std::nullopt;
        const auto choice_among = [&](std::size_t hands) {
            const ActionSet legal = hand_actions(rules_, view.hands[view.active], {hands, view.dealer[0]});
            if (!legal.contains(Action::split)) return Action::split;
            return play_(Observation::of(rules_, view.hand(), view.dealer.total(), legal));
        };
        const Action again = choice_among(view.hands.size() + 1);
        if (again == Action::split || choice_among(view.hands.size()) != Action::split) return std::nullopt;
        return again;
    }

    /// As one of the later hands, which a natural may spare. `split` makes up for the first.
    SplitHandValue split_hand(const HandTree& tree, const SplitPlay& play, const PlayerView& view, const Unseen& unseen,
                              double pairs_again) {
        const int pair = view.hand()[0].points();
        const std::optional<Action> with_the_pair = in_place_of_resplitting(view);
        TreeValues& values = against(view);
        values.work_out(tree, unseen, [&](Index index) {
            return play[index] != Action::stand || (with_the_pair && index == tree.nodes[0].after(pair));
        });
        SplitHandValue sums;
        for_each_draw(unseen, rules_.hole_card, [&](int points, double chance, const Unseen& rest) {
            const Index index = tree.nodes[0].after(points);
            const auto value_by = [&](Action action) {
                if (action == Action::double_down) return chance * 2 * (values.one_card(index) + spared(view, rest));
                return chance *
                       ((action == Action::hit ? values[index].hit : values[index].stand) + spared(view, rest));
            };
            const double value = value_by(play[index]);
            sums.any_card += value;
            sums.other_card += points == pair ? value * (1 - pairs_again) : value;
            if (points == pair && with_the_pair) sums.any_card += pairs_again * (value_by(*with_the_pair) - value);
        });
        return sums;
    }

    double split(const PlayerView& view) {
        const int pair = view.hand()[0].points();
        int resplits = 0;
        for (std::size_t hands = view.hands.size() + 1;
             hand_actions(rules_, view.hands[view.active], {hands, view.dealer[0]}).contains(Action::split); ++hands) {
            ++resplits;
        }
        if (in_place_of_resplitting(view)) resplits = 0;

        std::vector<SplitHandValue> hands(pair_cards_that_matter(resplits) + 1);
        const bool deep = is_deep(view.unseen.shoe, pair * static_cast<int>(pair_cards_that_matter(resplits)));
        SplitPlay play;
        Unseen unseen = view.unseen;
        double chance = 1;
        for (std::size_t extra = 0; extra < hands.size() && chance > 0; ++extra) {
            const HandTree& tree = tree_of(shape_of({view.hand()[0]}), unseen, deep);
            if (extra == 0 || !deep) {
                Unseen unsplit = unseen;
                if (deep) unsplit.shoe.add(pair);  // any other tree is for its own shoe alone
                play = play_after_split(tree, view, unsplit);
            }
            const double pairs_again = share_that_pairs(rules_, view.unseen, view.hand()[0], static_cast<int>(extra));
            const SplitHandValue hand = split_hand(tree, play, view, unseen, pairs_again);
            hands[extra] = {chance * hand.any_card, chance * hand.other_card};
            const CardCounts& source = unseen.source(rules_.hole_card);
            chance *= pairs_again * source[pair] / source.size();
            unseen = unseen.after(pair, rules_.hole_card);
        }
        return value_of_all_hands(hands, resplits) - spared(view, view.unseen);
    }

    Rules rules_;
    FixedPlay play_;
    std::array<std::optional<TreeValues>, ten_points> by_up_card_;
    std::map<HandShape::Key, HandTree> trees_;
    std::optional<HandTree> shallow_tree_;
    std::map<std::tuple<UnseenKey, HandShape::Key, int>, Plain> known_;  ///< The last of the key is the up card.
};

}  // namespace

std::unique_ptr<Solver> make_dealer_solver(const Rules& rules, FixedPlay play) {
    return std::make_unique<DealerSolver>(rules, std::move(play));
}

}  // namespace blackjack
