// What the solvers share: a position as a key, and the average over the next card.
#pragma once

#include <bit>
#include <unordered_map>

#include <blackjack/odds.hpp>

namespace blackjack {

/// All that the value of hitting or standing depends on.
struct Position {
    Unseen unseen;
    Total player;
    Total opponent;
    std::uint8_t cards = 0;  ///< The player's. They are counted only where there are Charlies.

    bool operator==(const Position&) const = default;
};

inline Position position_of(const PlayerView& view) {
    const auto cards = static_cast<std::uint8_t>(view.rules.charlie > 0 ? view.hand().size() : 0);
    return {view.unseen, view.hand().total(), view.dealer.total(), cards};
}

struct PositionHash {
    std::size_t operator()(const Position& position) const noexcept {
        auto hash = static_cast<std::uint64_t>(position.player.value()) * 32 +
                    static_cast<std::uint64_t>(position.opponent.value());
        for (const auto word :
             std::bit_cast<std::array<std::uint64_t, 3>>(std::array{position.unseen.shoe, position.unseen.discards})) {
            hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 32);  // Fibonacci hashing
        }
        return hash;
    }
};

template <typename Value>
using PositionMap = std::unordered_map<Position, Value, PositionHash>;

/// Any card of this value: suits never matter to the odds.
constexpr Card card_worth(int points) { return {static_cast<Rank>(points), Suit::spades}; }

/// The chance that an unseen card of this one's value would pair with it, once `gone` more that do have left the shoe.
double share_that_pairs(const Rules& rules, const Unseen& unseen, Card card, int gone = 0);

/// Calls `visit(points, chance, what is then unseen)` for each value that the next face-up card can have.
template <typename Visit>
void for_each_draw(const Unseen& unseen, bool hole_hidden, Visit visit) {
    const CardCounts& source = unseen.source(hole_hidden);
    for (int points = ace_points; points <= ten_points; ++points) {
        if (source[points] == 0) continue;
        visit(points, static_cast<double>(source[points]) / source.size(), unseen.after(points, hole_hidden));
    }
}

/// The average of `value(points, what is then unseen)` over the next face-up card.
template <typename Value>
double average_over_draws(const Unseen& unseen, bool hole_hidden, Value value) {
    double sum = 0;
    for_each_draw(unseen, hole_hidden,
                  [&](int points, double chance, const Unseen& rest) { sum += chance * value(points, rest); });
    return sum;
}

// The exact chance of each way the dealer's hand can end.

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

/// Later choices are those of `play`; without one, the best.
std::unique_ptr<Solver> make_dealer_solver(const Rules& rules, FixedPlay play);
std::unique_ptr<Solver> make_rival_solver(const Rules& rules, FixedPlay play);

inline Action choice_of(const FixedPlay& play, const PlayerView& view) {
    return play(view.hand().total(), view.legal.contains(Action::split) ? std::optional(view.hand()[0]) : std::nullopt,
                view.dealer.total(), view.legal);
}

}  // namespace blackjack
