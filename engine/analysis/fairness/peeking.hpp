// Do the player's choices depend on a card that they cannot see?
//
// If they do not, the card's chances are the same after a choice as before it, however well or badly it was made. So
// the test bets, once the choice is known, on the cards that would have led a cheat to make it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "blackjack/player_view.hpp"
#include "engine/analysis/fairness/rough_odds.hpp"
#include "engine/analysis/fairness/suspicion.hpp"
#include "engine/analysis/fairness/wager.hpp"

namespace blackjack {

enum class HiddenCard : std::uint8_t { hole, next };

/// A decision, and what was chosen.
struct PlayedChoice {
    Total hand;
    Total opponent;  ///< Its face-up cards.
    ActionSet legal;
    Action action = Action::stand;
};

class PeekTest {
public:
    explicit PeekTest(HiddenCard hidden) : hidden_(hidden) {}

    /// All the choices that were made over one hidden card, with its chances once the last was made.
    void add(RoughOdds& odds, std::span<const PlayedChoice> choices, const ByPoints& chances, Card card);
    PeekTest& operator+=(const PeekTest& other);

    double log_wealth() const { return joint_wealth(wagers_).log_wealth; }
    Suspicion suspicion() const;
    /// The choices whether to draw that the hidden card would have settled.
    std::int64_t telling_choices() const;

    static constexpr std::size_t habit_count = 5;

private:
    /// Of the choices that the card would have settled: how many went each way, and how many of those it called for.
    struct Agreement {
        std::int64_t choices = 0;
        Count called_for;
    };

    HiddenCard hidden_;
    std::array<Wager, habit_count> wagers_;
    std::array<Agreement, habit_count> when_done_;
    std::array<Agreement, habit_count> when_not_done_;
};

}  // namespace blackjack
