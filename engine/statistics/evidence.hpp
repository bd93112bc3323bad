// Rounds added up: their figures, and what the four tests have seen of them.
#pragma once

#include <blackjack/grading.hpp>

#include "engine/statistics/tests.hpp"

namespace blackjack {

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

/// The four tests over a file of games, corrected for how many there are.
class Inquiry {
public:
    explicit Inquiry(std::int64_t games) : games_(games) {}

    /// A game whose cards depend on an earlier one's is tested alone: together they would count the same luck twice.
    void add_game(std::int64_t game, const Evidence& evidence, bool is_independent);
    Conclusion conclusion() const;

private:
    double chance(const Evidence& evidence, Test test, std::int64_t tries) const;

    std::int64_t games_;
    Conclusion so_far_;
    Evidence together_;
    std::array<bool, all_tests.size()> some_game_suffices_{};
};

}  // namespace blackjack
