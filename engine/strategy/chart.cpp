#include <blackjack/strategy.hpp>

#include <fmt/format.h>

#include <blackjack/odds.hpp>
#include "engine/odds/solvers.hpp"
#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>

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
    return advice_for(ChartHand::of(typical_hand(row).total()), column);
}

Action Chart::choose(Total hand, std::optional<Card> pair, Total opponent, ActionSet legal) const {
    if (legal.contains(Action::decline)) return Action::decline;
    const auto advised = [&](ChartHand row) -> std::optional<Action> {
        const auto& advice = at(row, ChartHand::of(opponent));
        return advice ? advice->among(legal) : std::nullopt;
    };
    if (const auto action = pair ? advised(ChartHand::of_pair(*pair)) : std::nullopt) return *action;
    return advised(ChartHand::of(hand)).value_or(Action::stand);
}

Action Chart::choose(const PlayerView& view) const { return choice_of(as_play(), view); }

FixedPlay Chart::as_play() const {
    return [this](Total hand, std::optional<Card> pair, Total opponent, ActionSet legal) {
        return choose(hand, pair, opponent, legal);
    };
}

PlayerView typical_view(const Rules& rules, ChartHand row, ChartHand column) {
    const Hand player = typical_hand(row);
    const Hand opponent = rules.opponent == Opponent::dealer ? Hand{card_of(column.value)} : typical_hand(column);
    Unseen unseen{.shoe = CardCounts::of_decks(rules.decks)};
    for (const Hand& hand : {player, opponent}) {
        for (const Card card : hand) unseen.shoe.remove(card.points());
    }
    PlayerView view = view_of_hands(rules, player, opponent, unseen);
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

}  // namespace blackjack
