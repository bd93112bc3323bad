// Finds the best chart: each cell takes the action with the highest exact value over all the hands that fall in it,
// each weighed by how often best play meets it.
#include <map>
#include <utility>

#include <blackjack/strategy.hpp>
#include <blackjack/odds.hpp>
#include "engine/odds/solvers.hpp"
#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

constexpr double rarest_followed = 1e-7;  // rarer hands cannot sway a cell
constexpr double token_weight = 1e-10;    // decides only the cells that best play never meets

bool is_worth_following(const Hand& hand, double weight) { return !hand.total().bust() && weight >= rarest_followed; }

/// For each action, minus the weighted sum of what it falls short of the best.
struct Cell {
    ActionValues two_cards;
    ActionValues more_cards;
};

void add_weighted(ActionValues& sums, const ActionValues& values, double weight) {
    // Scaled up, so that the lightest weight still counts for more than a tie's margin.
    for (const Action action : all_actions) {
        if (values.actions().contains(action))
            sums.set(action, sums[action] - values.shortfall(action) * weight / token_weight);
    }
}

Advice best_advice(const Cell& cell) {
    // Doubling and surrender are open to two cards only; longer hands then follow the second choice.
    ActionValues second_choices;
    for (const Action action : {Action::hit, Action::stand, Action::split}) {
        const ActionValues& sums = cell.more_cards.actions().empty() ? cell.two_cards : cell.more_cards;
        if (sums.actions().contains(action)) second_choices.set(action, sums[action]);
    }
    const Action second = second_choices.best();
    const auto longer_hands_play = [&](Action action) {
        return action == Action::double_down || action == Action::surrender ? second : action;
    };
    ActionValues whole_cell = cell.more_cards;
    for (const Action action : all_actions) {
        if (!cell.two_cards.actions().contains(action)) continue;
        whole_cell.set(action, cell.two_cards[action] + cell.more_cards[longer_hands_play(action)]);
    }
    const Action first = whole_cell.best();
    return {first, first == Action::double_down && second == Action::split ? Action::hit : longer_hands_play(first)};
}

class ChartBuilder {
public:
    explicit ChartBuilder(const Rules& rules) : rules_(rules), solver_(make_solver(rules)) {}

    Chart run() {
        for_each_deal(rules_, shoe_without(rules_, {}), [&](const PlayerView& view, double chance) {
            if (!is_natural(rules_, view.hand(), false) && is_worth_following(view.hand(), chance))
                follow(view, chance);
        });
        for (const ChartHand row : Chart::rows(false)) {
            for (const ChartHand column : Chart::columns(rules_.opponent))
                add(typical_view(rules_, row, column), token_weight);
        }
        Chart chart(rules_.opponent);
        for (const auto& [place, cell] : cells_) chart.set(place.first, place.second, best_advice(cell));
        return chart;
    }

private:
    bool against_dealer() const { return rules_.opponent == Opponent::dealer; }

    Action add(const PlayerView& view, double weight) {
        const ActionValues values = solver_->values(view);
        const ChartHand row = view.legal.contains(Action::split) ? ChartHand::of_pair(view.hand()[0])
                                                                 : ChartHand::of(view.hand().total());
        Cell& cell = cells_[{row, ChartHand::of(view.dealer.total())}];
        add_weighted(view.hand().size() == 2 ? cell.two_cards : cell.more_cards, values, weight);
        return values.best();
    }

    void follow(const PlayerView& view, double weight) {
        const Action best = add(view, weight);
        if (best == Action::hit) {
            for_each_draw(view.unseen, against_dealer() && rules_.hole_card,
                          [&](int points, double chance, const Unseen& rest) {
                              Hand longer = view.hand();
                              longer.add(card_worth(points));
                              if (!is_worth_following(longer, weight * chance)) return;
                              const PlayerView next = view_of_hands(rules_, longer, view.dealer, rest);
                              if (!follow_rivals_card(next, weight * chance)) follow(next, weight * chance);
                          });
        } else {
            follow_rivals_card(view, weight);
        }
    }

    bool follow_rivals_card(const PlayerView& view, double weight) {
        if (against_dealer() || !opponent_draws(rules_, view.dealer.total())) return false;
        for_each_draw(view.unseen, false, [&](int points, double chance, const Unseen& rest) {
            Hand longer = view.dealer;
            longer.add(card_worth(points));
            if (is_worth_following(longer, weight * chance))
                follow(view_of_hands(rules_, view.hand(), longer, rest), weight * chance);
        });
        return true;
    }

    Rules rules_;
    std::unique_ptr<Solver> solver_;
    std::map<std::pair<ChartHand, ChartHand>, Cell> cells_;
};

}  // namespace

Chart best_chart(const Rules& rules) { return ChartBuilder(rules).run(); }

}  // namespace blackjack
