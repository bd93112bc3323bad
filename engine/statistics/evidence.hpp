// Rounds added up: their figures, and what the four tests have seen of them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/statistics/tests.hpp"
#include <blackjack/grading.hpp>

namespace blackjack {

struct Figures {
    std::int64_t rounds = 0;
    std::int64_t stacked_rounds = 0;  ///< Those of `rounds` that drew a stacked card. They have no luck.
    Money staked;
    Money net;
    Luck luck;  ///< In chips.
    std::int64_t decisions = 0;
    std::int64_t mistake_count = 0;

    Figures& operator+=(const Figures& other);
    /// What the rules, the shoes and the choices made would give, in chips.
    double expected() const { return in_chips(net) - luck.amount; }
    /// The share of the decisions that were no mistake.
    std::optional<double> accuracy() const;
};

struct Evidence {
    Figures figures;
    LuckTest luck;
    CardsTest cards;
    PeekTest hole_card{HiddenCard::hole};
    PeekTest next_card{HiddenCard::next};

    Evidence& operator+=(const Evidence& other);
};

/// Turns rounds under one set of rules into evidence. It is slow over its first round; one thread at a time.
class Examiner {
public:
    /// The yardstick is for the count of mistakes alone: the tests go by the exact odds.
    Examiner(const Rules& rules, Yardstick yardstick);

    const Rules& rules() const { return rules_; }
    /// The round is finished and keeps the rules, and so did those before it in its shoe.
    void add_round(const State& before, std::span<const Event> events, Evidence& evidence);

private:
    void test_cards_and_choices(State state, std::span<const Event> events, Evidence& evidence);

    Rules rules_;
    RoundGrader grader_;
    LuckMeter luck_meter_;
    RoughOdds rough_odds_;
};

}  // namespace blackjack
