#include "engine/analysis/charts/chart.hpp"

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"

namespace blackjack {
namespace {

using Type = ChartHand::Type;

constexpr int ace_value = 11;

void add_range(std::vector<ChartHand>& hands, Type type, int first, int last) {
    for (int value = first; value <= last; ++value) hands.push_back({type, value});
}

std::string card_label(int value) { return value == ace_value ? "A" : std::to_string(value); }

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

Action Chart::choose(const PlayerView& view) const {
    if (view.legal.contains(Action::decline)) return Action::decline;
    const auto advised = [&](ChartHand row) -> std::optional<Action> {
        const auto& advice = at(row, ChartHand::of(view.dealer.total()));
        if (advice && view.legal.contains(advice->first)) return advice->first;
        if (advice && view.legal.contains(advice->otherwise)) return advice->otherwise;
        return std::nullopt;
    };
    if (view.legal.contains(Action::split)) {
        if (const auto action = advised(ChartHand::of_pair(view.hand()[0]))) return *action;
    }
    return advised(ChartHand::of(view.hand().total())).value_or(Action::stand);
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
