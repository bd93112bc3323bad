// One round at one box, as a test of another program, with what our rules make of it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "blackjack/action.hpp"
#include "blackjack/table.hpp"

namespace blackjack {

/// After those that are dealt, so that a program which wrongly draws gives a wrong answer and does not crash.
inline constexpr std::size_t spare_card_count = 12;

/// Each side's cards in the order that it gets them, and the player's choices.
struct Script {
    std::vector<Card> player{};
    std::vector<Card> dealer{};
    std::vector<Action> actions{};  ///< Apart from insurance. Where they run out, the player stands.
    bool insures = false;
    Money stake = one_chip;
};

struct TestCase {
    Rules rules;
    std::vector<Event> events;     ///< From `round_start` on, without their places in a game.
    std::vector<ActionSet> legal;  ///< At each decision.
    Table table;                   ///< Settled.
    std::vector<Card> spares;

    /// Those dealt, in order: one side's, or both.
    std::vector<Card> cards(std::optional<Seat> seat = std::nullopt) const;
    std::vector<Action> actions() const;
};

/// Nothing if the rules refuse an action, a side has too few cards, or the shoe has. The dealer's cards that are not
/// needed are the first spares.
std::optional<TestCase> play_script(const Rules& rules, const Script& script);

/// One for each staked box of a finished round, played alone.
std::vector<TestCase> cases_of_round(Rules rules, std::span<const Event> round);

}  // namespace blackjack
