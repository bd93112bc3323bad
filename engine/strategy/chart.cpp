#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>
#include <blackjack/strategy.hpp>
#include <fmt/format.h>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

using Type = ChartHand::Type;

constexpr int ace_value = 11;

void add_range(std::vector<ChartHand>& hands, Type type, int first, int last) {
    for (int value = first; value <= last; ++value) hands.push_back({type, value});
}

std::string card_label(int value) { return value == ace_value ? "A" : std::to_string(value); }

Card card_of(int value) { return card_worth(value == ace_value ? ace_points : value); }

Hand typical_hand(ChartHand hand) {
    const int value = hand.value;
    if (hand.type == Type::pair) return {card_of(value), card_of(value)};
    if (hand.type == Type::soft)
        return value == best_total ? Hand{card_of(11), card_of(4), card_of(6)} : Hand{card_of(11), card_of(value - 11)};
    if (value == best_total) return {card_of(10), card_of(8), card_of(3)};
    return value <= 11 ? Hand{card_of(2), card_of(value - 2)} : Hand{card_of(10), card_of(value - 10)};
}

}  // namespace

ChartHand total_of_pair(ChartHand pair) { return ChartHand::of(typical_hand(pair).total()); }

std::vector<ChartHand> Chart::rows(bool with_pairs) {
    std::vector<ChartHand> hands;
    add_range(hands, Type::hard, 4, best_total);
    add_range(hands, Type::soft, 12, best_total);
    if (with_pairs) add_range(hands, Type::pair, 2, ace_value);
    return hands;
}

std::vector<ChartHand> Chart::columns(Opponent opponent) {
    if (opponent == Opponent::rival) return rows(false);
    std::vector<ChartHand> hands;
    add_range(hands, Type::hard, 2, ten_points);
    hands.push_back({Type::soft, ace_value});
    return hands;
}

std::vector<ChartHand> Chart::rows() const {
    std::vector<ChartHand> filled = rows(true);
    const ChartHand first_column = columns(opponent_).front();
    std::erase_if(filled, [&](ChartHand row) { return !at(row, first_column); });
    return filled;
}

std::size_t Chart::index(ChartHand row, ChartHand column) {
    const auto slot = [](ChartHand hand) {
        return static_cast<std::size_t>(hand.type) * values_per_type + static_cast<std::size_t>(hand.value);
    };
    return slot(row) * hand_slots + slot(column);
}

Advice Chart::advice_for(ChartHand row, ChartHand column) const {
    if (at(row, column) || row.type != Type::pair) return at(row, column).value_or(Advice{});
    return advice_for(total_of_pair(row), column);
}

Action Chart::choose_by_totals(const Observation& seen) const {
    if (seen.legal.contains(Action::decline)) return Action::decline;
    const auto advised = [&](ChartHand row) -> std::optional<Action> {
        const auto& advice = at(row, ChartHand::of(seen.opponent));
        return advice ? advice->among(seen.legal) : std::nullopt;
    };
    if (seen.legal.contains(Action::split)) {
        if (const auto action = advised(ChartHand::of_pair(card_worth(seen.hand.hard() / 2)))) return *action;
    }
    return advised(ChartHand::of(seen.hand)).value_or(Action::stand);
}

Action Chart::choose(const PlayerView& view) const { return choose_by_totals(Observation::of(view)); }

FixedPlay Chart::as_play() const { return std::bind_front(&Chart::choose_by_totals, this); }

ChartCell cell_of(const PlayerView& view) {
    return {
        view.legal.contains(Action::split) ? ChartHand::of_pair(view.hand()[0]) : ChartHand::of(view.hand().total()),
        ChartHand::of(view.dealer.total())};
}

PlayerView typical_view(const Rules& rules, ChartHand row, ChartHand column) {
    const Hand player = typical_hand(row);
    const Hand opponent = rules.opponent == Opponent::dealer ? Hand{card_of(column.value)} : typical_hand(column);
    PlayerView view = view_of_hands(rules, player, opponent, full_shoe_without(rules, player, opponent));
    if (row.type != Type::pair) view.legal.remove(Action::split);
    return view;
}

std::vector<ChartDifference> differences(const Chart& own, const Chart& other, const Rules& rules) {
    std::vector<ChartDifference> found;
    for (const ChartHand row : Chart::rows(rules.max_hands > 1)) {
        for (const ChartHand column : Chart::columns(rules.opponent)) {
            PlayerView view = typical_view(rules, row, column);
            bool differ = own.choose(view) != other.choose(view);
            view.legal.remove(Action::double_down);  // as with more cards
            view.legal.remove(Action::surrender);
            differ = differ || (row.type != Type::pair && own.choose(view) != other.choose(view));
            if (differ) found.push_back({row, column, own.advice_for(row, column), other.advice_for(row, column)});
        }
    }
    return found;
}

std::string row_label(ChartHand row) {
    if (row.type == Type::pair) return "pair " + card_label(row.value);
    return fmt::format("{} {}", row.type == Type::soft ? "soft" : "hard", row.value);
}

std::string column_label(Opponent opponent, ChartHand column) {
    if (opponent == Opponent::dealer) return card_label(column.value);
    return fmt::format("{}{}", column.type == Type::soft ? 'S' : 'H', column.value);
}

std::string cell_label(Opponent opponent, ChartCell cell) {
    return fmt::format("{} against {}", row_label(cell.first), column_label(opponent, cell.second));
}

std::string advice_code(Advice advice) {
    std::string code = upper_case(std::string(1, letter(advice.first)));
    if (advice.otherwise != advice.first) code += letter(advice.otherwise);
    return code;
}

Chart dealer_chart(Opponent opponent) {
    Chart chart(opponent);
    for (const ChartHand row : Chart::rows(false)) {
        const Action action = row.value < 17 ? Action::hit : Action::stand;
        for (const ChartHand column : Chart::columns(opponent)) chart.set(row, column, {action, action});
    }
    return chart;
}

// Finds the best chart: each cell takes the action with the highest exact value over all the hands that fall in it,
// each weighed by how often best play meets it.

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

    Chart run(const Watch& watch) {
        const auto follow_deal = [&](const PlayerView& view, double chance) {
            if (!is_natural(rules_, view.hand(), false) && is_worth_following(view.hand(), chance))
                follow(view, chance);
        };
        for_each_deal(rules_, shoe_without(rules_, {}), follow_deal, watch);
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
        Cell& cell = cells_[cell_of(view)];
        add_weighted(view.hand().size() == 2 ? cell.two_cards : cell.more_cards, values, weight);
        return values.best();
    }

    void follow(const PlayerView& view, double weight) {
        const Action best = add(view, weight);
        if (best == Action::hit) {
            const bool hole_hidden = against_dealer() && rules_.hole_card;
            for_each_draw(view.unseen, hole_hidden, [&](int points, double chance, const Unseen& rest) {
                const Hand longer = view.hand().plus(card_worth(points));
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
            const Hand longer = view.dealer.plus(card_worth(points));
            if (is_worth_following(longer, weight * chance))
                follow(view_of_hands(rules_, view.hand(), longer, rest), weight * chance);
        });
        return true;
    }

    Rules rules_;
    std::unique_ptr<Solver> solver_;
    std::map<ChartCell, Cell> cells_;
};

}  // namespace

Chart best_chart(const Rules& rules, const Watch& watch) { return ChartBuilder(rules).run(watch); }

}  // namespace blackjack
