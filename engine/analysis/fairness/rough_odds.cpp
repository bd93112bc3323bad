#include "engine/analysis/fairness/rough_odds.hpp"

#include <algorithm>

#include "engine/analysis/fairness/chances.hpp"
#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

template <typename Value>
double after_one_card(Total total, Value value) {
    static const ByPoints chances = chances_in(CardCounts::of_decks(1));
    double sum = 0;
    for (const int points : all_points) sum += chances[points] * value(total.plus(points));
    return sum;
}

}  // namespace

std::optional<double>& RoughOdds::slot(Known& known, Total player, Total opponent) {
    const auto index = [](Total total) { return 2 * static_cast<std::size_t>(total.value()) + (total.soft() ? 1 : 0); };
    return known[index(player)][index(opponent)];
}

double RoughOdds::stand(Total player, Total opponent) {
    if (player.bust()) return -1;
    if (!opponent_draws(rules_, opponent)) return in_chips(showdown(player, opponent, one_chip).net);
    auto& known = slot(standing_, player, opponent);
    if (!known) known = after_one_card(opponent, [&](Total next) { return stand(player, next); });
    return *known;
}

double RoughOdds::best(Total player, Total opponent) {
    return player.bust() ? -1 : std::max(stand(player, opponent), hit(player, opponent));
}

double RoughOdds::hit(Total player, Total opponent) {
    auto& known = slot(hitting_, player, opponent);
    if (!known) known = after_one_card(player, [&](Total next) { return best(next, opponent); });
    return *known;
}

double RoughOdds::double_down(Total player, Total opponent) {
    return 2 * after_one_card(player, [&](Total next) { return stand(next, opponent); });
}

}  // namespace blackjack
