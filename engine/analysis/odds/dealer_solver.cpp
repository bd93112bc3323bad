// Exact values against a dealer.
//
// The hole card is treated as if it were drawn after the player's cards, which leaves every chance as it is. Inside
// this file a value counts rounds in which the dealer has a natural as 0; dividing by the chance of no natural, once,
// gives the value for a player who knows there is none.
#include <algorithm>
#include <optional>

#include "blackjack/error.hpp"
#include "engine/analysis/odds/dealer_finish.hpp"
#include "engine/analysis/odds/position.hpp"
#include "engine/analysis/odds/resplit.hpp"
#include "engine/analysis/odds/solver.hpp"
#include "engine/rules/play_rules.hpp"

namespace blackjack {
namespace {

class DealerSolver final : public Solver {
public:
    explicit DealerSolver(const Rules& rules) : rules_(rules) {}

    ActionValues values(const PlayerView& view) override {
        const Position position = position_of(view);
        if (view.legal.contains(Action::insure)) return insurance_values(view);
        const double no_natural = chance_of_no_natural(position);
        if (no_natural <= 0)
            throw Error("with those cards seen the dealer must have a natural, so there is no decision");
        ActionValues values;
        for (const Action action : all_actions) {
            if (view.legal.contains(action)) values.set(action, value_of(action, view) / no_natural);
        }
        return values;
    }

    double dealt_value(const PlayerView& view) override {
        const double no_natural = chance_of_no_natural(position_of(view));
        if (is_natural(rules_, view.hand(), false)) return no_natural * natural_value();
        if (no_natural <= 0) return -1;
        PlayerView playing = view;
        playing.legal = hand_actions(rules_, view.hands[0], 1);
        const ActionValues choices = values(playing);
        return no_natural * choices[choices.best()] - (1 - no_natural);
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

    double natural_value() const { return in_chips(natural_winnings(rules_, one_chip)); }
    double chance_of_no_natural(const Position& position) { return dealer(position).no_natural(position.unseen); }

    template <typename Value>
    static double after_one_card(const Position& position, Value value) {
        return average_over_draws(position.unseen, true, [&](int points, const Unseen& rest) {
            return value(Position{rest, position.player.plus(points), position.opponent});
        });
    }

    double stand(const Position& position) {
        if (position.player.bust()) return -chance_of_no_natural(position);
        return dealer(position).stand_value(position.player, position.unseen);
    }

    HitOrStand hit_or_stand(const Position& position) {
        if (position.player.bust()) return {stand(position), stand(position)};
        if (const auto found = known_.find(position); found != known_.end()) return found->second;
        const double standing = stand(position);
        const double hitting =
            ends_hand(rules_, position.player) ? standing : after_one_card(position, [&](const Position& next) {
                const HitOrStand values = hit_or_stand(next);
                return std::max(values.stand, values.hit);
            });
        return known_[position] = {standing, hitting};
    }

    double double_down(const Position& position) {
        return 2 * after_one_card(position, [&](const Position& next) { return hit_or_stand(next).stand; });
    }

    double value_of(Action action, const PlayerView& view) {
        const Position position = position_of(view);
        switch (action) {
        case Action::hit: return hit_or_stand(position).hit;
        case Action::double_down: return double_down(position);
        case Action::split: return split(view);
        case Action::surrender: return in_chips(surrender_net(one_chip)) * chance_of_no_natural(position);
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
        values.set(Action::insure, values[Action::decline] + side_bet);
        return values;
    }

    /// The position as it would be had the hand not come of a split, which is how a split hand is taken to be played.
    static Position as_unsplit(Position position, const SplitHands& split) {
        position.unseen.shoe.add(split.pair, split.extra + 1);
        return position;
    }

    double play_split_hand(const Position& position, SplitHands& split) {
        if (position.player.bust()) return stand(position);
        if (const auto found = split.known.find(position); found != split.known.end()) return found->second;
        const HitOrStand unsplit = hit_or_stand(as_unsplit(position, split));
        const double value =
            unsplit.hit > unsplit.stand
                ? after_one_card(position, [&](const Position& next) { return play_split_hand(next, split); })
                : stand(position);
        return split.known[position] = value;
    }

    double open_split_hand(const Position& position, int second_card, SplitHands& split) {
        const PlayerHand hand{.cards = {card_worth(split.pair), card_worth(second_card)}};
        const ActionSet legal = hand_actions(rules_, hand, most_hands);
        if (!legal.contains(Action::hit)) return stand(position);
        if (legal.contains(Action::double_down)) {
            const Position unsplit = as_unsplit(position, split);
            const HitOrStand others = hit_or_stand(unsplit);
            if (double_down(unsplit) > std::max(others.stand, others.hit)) {
                return 2 * after_one_card(position, [&](const Position& next) { return stand(next); });
            }
        }
        return play_split_hand(position, split);
    }

    double split(const PlayerView& view) {
        const int pair = view.hand()[0].points();
        int resplits = 0;
        for (std::size_t hands = view.hands.size() + 1;
             hand_actions(rules_, view.hands[view.active], hands).contains(Action::split); ++hands) {
            ++resplits;
        }

        std::vector<SplitHandValue> hands(pair_cards_that_matter(resplits) + 1);
        Unseen unseen = view.unseen;
        double chance = 1;
        for (std::size_t extra = 0; extra < hands.size() && chance > 0; ++extra) {
            SplitHands split{pair, static_cast<int>(extra), {}};
            for_each_draw(unseen, true, [&](int points, double draw_chance, const Unseen& rest) {
                const Position position{rest, Total{}.plus(pair).plus(points), view.dealer.total()};
                const double value = chance * draw_chance * open_split_hand(position, points, split);
                hands[extra].any_card += value;
                if (points != pair) hands[extra].other_card += value;
            });
            chance *= static_cast<double>(unseen.source(true)[pair]) / unseen.source(true).size();
            unseen = unseen.after(pair, true);
        }
        return value_of_all_hands(hands, resplits);
    }

    Rules rules_;
    std::array<std::optional<DealerFinish>, ten_points> finishes_;
    PositionMap<HitOrStand> known_;
};

}  // namespace

std::unique_ptr<Solver> make_dealer_solver(const Rules& rules) { return std::make_unique<DealerSolver>(rules); }

}  // namespace blackjack
