// The worth of a hand against any opponent's total, from an endless shoe. It is good enough to guess what a cheat
// would do, and a poor guess can only let a cheat off: it never accuses anybody.
#pragma once

#include <array>
#include <optional>

#include "blackjack/hand.hpp"
#include "blackjack/rules.hpp"

namespace blackjack {

class RoughOdds {
public:
    explicit RoughOdds(const Rules& rules) : rules_(rules) {}

    double stand(Total player, Total opponent);
    /// With the better of hitting and standing.
    double best(Total player, Total opponent);
    double hit(Total player, Total opponent);
    double double_down(Total player, Total opponent);

private:
    static constexpr std::size_t totals = std::size_t{2} * (best_total + 1);  // hard and soft
    using Known = std::array<std::array<std::optional<double>, totals>, totals>;

    static std::optional<double>& slot(Known& known, Total player, Total opponent);

    Rules rules_;
    Known standing_;
    Known hitting_;
};

}  // namespace blackjack
