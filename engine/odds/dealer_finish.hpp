// The exact chance of each way the dealer's hand can end.
#pragma once

#include <blackjack/card.hpp>
#include <blackjack/rules.hpp>

namespace blackjack {

/// For one up card. The hands the dealer draws to are listed once, as sets of cards; each question is then one
/// pass over that list.
class DealerFinish {
public:
    DealerFinish(const Rules& rules, Total up);

    /// The chance that the hole card makes no natural.
    double no_natural(const Unseen& unseen) const {
        return natural_points_ == 0 ? 1 : 1 - static_cast<double>(unseen.shoe[natural_points_]) / unseen.shoe.size();
    }

    /// Adds to `sum` the expected net of standing on a total that is not bust, with a dealer's natural counted as 0.
    /// Several such questions share a pass, so it may not be there until `finish_sums`.
    void add_stand_value(Total player, const Unseen& unseen, double& sum);
    void finish_sums();

    /// Each last total with its chance, given that there is no natural. One total stands for every bust.
    std::vector<std::pair<Total, double>> finishes_without_natural(const Unseen& unseen);

private:
    static constexpr std::size_t lanes = 4;
    /// A figure for each of the questions in a pass. In a `std::array` a bare vector would lose its alignment.
    struct alignas(lanes * sizeof(double)) Lanes {
        using Vector = double __attribute__((vector_size(lanes * sizeof(double))));
        Vector each;
    };
    using ByValue = std::array<double, ten_points>;

    struct Drawing {
        ByValue held{};                                ///< Cards of each value, the up card aside.
        std::array<std::uint32_t, ten_points> next{};  ///< The slot that each further card leads to.
        std::uint8_t cards = 0;
        std::size_t safe_cards = 0;  ///< Values from 1 to this do not bust the hand.
        Total total{};
        double orders = 1;          ///< In which the dealer can have drawn these cards.
        std::uint16_t shorter = 0;  ///< The drawing that is this one without `card`.
        std::uint8_t card = 0;
    };

    /// All that a pass needs of one drawing, kept small for the processor's cache. What its next card takes off a win,
    /// summed over the cards that are left, is `kinds[kind]` times the shoe, less `of_held`.
    struct Term {
        double orders;
        double of_held;
        double copies_before;  ///< Of its last card.
        std::uint16_t shorter;
        std::uint8_t card;
        std::uint8_t kind;
        std::uint8_t cards;
    };

    /// Standing on one total, and the questions about it that wait for a pass.
    struct Standing {
        std::vector<ByValue> kinds;
        std::vector<Lanes> of_shoe;  ///< Each kind times the shoes.
        std::vector<Term> terms;
        std::array<Lanes, ten_points> shoes{};
        Lanes shoe_sizes{};
        std::array<double*, lanes> sums{};
        std::size_t waiting = 0;
    };

    // Slots up to 21 are final totals, then comes the natural, then one for each drawing hand.
    static constexpr std::uint32_t natural_slot = best_total + 1;
    static constexpr std::uint32_t first_drawing_slot = natural_slot + 1;

    static double short_of_a_win(Total player, std::uint32_t slot);
    Standing& standing_on(Total player);
    void answer(Standing& standing);
    void spread_chances(const Unseen& unseen);

    std::vector<Drawing> drawings_;
    std::vector<Total> finals_;
    int lowest_final_ = best_total;
    int natural_points_ = 0;  ///< The hole card that makes a natural, or 0.
    std::vector<Standing> standings_;
    std::vector<Lanes> ways_;
    std::vector<double> chances_;
};

}  // namespace blackjack
