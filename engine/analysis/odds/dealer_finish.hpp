// The exact chance of each way the dealer's hand can end.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "blackjack/hand.hpp"
#include "blackjack/shoe.hpp"

namespace blackjack {

/// For one up card. The hands the dealer draws to are listed once, as sets of cards; each question is then one
/// pass over that list.
class DealerFinish {
public:
    DealerFinish(const Rules& rules, Total up);

    /// The chance that the hole card makes no natural.
    double no_natural(const Unseen& unseen) const;

    /// The expected net of standing on a total that is not bust, with a dealer's natural counted as 0.
    double stand_value(Total player, const Unseen& unseen);

    /// Each last total with its chance, given that there is no natural. One total stands for every bust.
    std::vector<std::pair<Total, double>> finishes_without_natural(const Unseen& unseen);

private:
    struct Drawing {
        std::array<double, ten_points> held{};         ///< Cards of each value, the up card aside.
        std::array<std::uint32_t, ten_points> next{};  ///< The slot that each further card leads to.
        int cards = 0;
        int safe_cards = 0;  ///< Values from 1 to this do not bust the hand.
    };

    // Slots up to 21 are final totals, then comes the natural, then one for each drawing hand.
    static constexpr std::uint32_t natural_slot = best_total + 1;
    static constexpr std::uint32_t first_drawing_slot = natural_slot + 1;

    void spread_chances(const Unseen& unseen);

    std::vector<Drawing> drawings_;
    std::vector<double> chances_;
    std::vector<Total> finals_;
    int natural_points_ = 0;  ///< The hole card that makes a natural, or 0.
};

}  // namespace blackjack
