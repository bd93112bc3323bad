#include "engine/analysis/conformance/combinations.hpp"

#include <utility>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

constexpr int pair = 8;

struct Sequel {
    int second;
    int third;
    std::vector<Action> actions;
};

PlayersLine continued(PlayersLine line, const Sequel& sequel) {
    line.cards.insert(line.cards.end(), {card_worth(sequel.second), card_worth(sequel.third)});
    line.actions.insert(line.actions.end(), sequel.actions.begin(), sequel.actions.end());
    return line;
}

}  // namespace

std::vector<PlayersLine> split_combinations(const Rules& rules) {
    using enum Action;
    // The two that live have equal cards, which shows a program that tells hands apart by their cards.
    const std::vector<Sequel> sequels{{3, 9, {hit, stand}}, {3, 9, {double_down}}, {6, ten_points, {hit}}};
    std::vector<PlayersLine> lines;
    for (std::size_t hands = 2; std::cmp_less_equal(hands, rules.max_hands); ++hands) {
        std::vector<PlayersLine> begun{
            {Purpose::ending, std::vector(hands, card_worth(pair)), std::vector(hands - 1, split), {}}};
        for (std::size_t hand = 0; hand < hands; ++hand) {
            for (const PlayersLine& line : std::exchange(begun, {})) {
                for (const Sequel& sequel : sequels) begun.push_back(continued(line, sequel));
            }
        }
        lines.insert(lines.end(), begun.begin(), begun.end());
    }
    return lines;
}

std::vector<PlayersLine> three_card_21s() {
    std::vector<PlayersLine> lines;
    for (int first = ace_points; first <= ten_points; ++first) {
        for (int second = first; second <= ten_points; ++second) {
            for (int third = second; third <= ten_points; ++third) {
                const Hand hand{card_worth(first), card_worth(second), card_worth(third)};
                if (hand.total().value() == best_total)
                    lines.push_back({Purpose::ending, {hand.begin(), hand.end()}, {Action::hit}, hand.total()});
            }
        }
    }
    return lines;
}

}  // namespace blackjack
