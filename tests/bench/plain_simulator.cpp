#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "engine/dealing/shuffle.hpp"
#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

bool chart_hits(Total player, int up) {
    if (player.soft()) return player.value() < (up == ace_points || up >= 9 ? 19 : 18);
    if (up == ace_points || up >= 7) return player.value() < 17;
    return player.value() < (up <= 3 ? 13 : 12);
}

int net_of_round(const Card*& top) {
    const int up = top[1].points();
    Total player = Total{}.plus(top[0].points()).plus(top[2].points());
    Total dealer = Total{}.plus(up).plus(top[3].points());
    top += 4;
    if (player.value() != best_total && dealer.value() != best_total) {
        while (chart_hits(player, up)) player = player.plus(top++->points());
        if (player.bust()) return -1;
        while (dealer.value() < 17) dealer = dealer.plus(top++->points());
        if (dealer.bust()) return 1;
    }
    return std::clamp(player.value() - dealer.value(), -1, 1);
}

}  // namespace

double plain_simulator_rate() {
    const std::vector<Card> ordered = ordered_cards(3);
    std::vector<Card> cards = ordered;
    Keystream keystream("baseline");
    std::int64_t rounds = 0;
    std::int64_t net = 0;
    const std::clock_t start = std::clock();
    for (ShoeNumber shoe = 1; shoe <= 1'500'000; ++shoe) {
        cards = ordered;
        keystream.restart(shoe, Shuffle::new_shoe);
        shuffle_cards(cards, keystream);
        for (const Card* top = cards.data(); top < &cards[124]; ++rounds) net += net_of_round(top);
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (std::abs(static_cast<double>(net) / static_cast<double>(rounds) + 0.0458) > 0.001)
        throw std::logic_error("the baseline plays another game");
    return static_cast<double>(rounds) / seconds;
}

}  // namespace blackjack::test
