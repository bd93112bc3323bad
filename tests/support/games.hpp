// Short ways to set games up.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "blackjack/player_view.hpp"
#include "blackjack/recorder.hpp"

namespace blackjack::test {

/// `BLACKJACK_TEST_SEED` (default 1) seeds every random test; `BLACKJACK_TEST_EFFORT` (default 1) multiplies its
/// length.
std::uint64_t test_seed();
int effort();

/// A preset and any changes: "casino decks=1 surrender=true".
Rules rules_of(std::string_view text);

/// A game in memory, played through the public `decide` and `evolve` alone.
struct Played {
    State state;
    std::vector<Event> events;

    explicit Played(const Setup& setup);
    /// Stacks the cards, deals a round and takes the actions.
    Played(std::string_view rules, std::string_view cards, std::string_view actions);

    /// Throws Error with the reason if it is refused.
    Played& play(const Command& command);
    Played& play_randomly(int rounds, std::mt19937_64& random);
    /// The kinds of the events, with spaces between.
    std::string kinds() const;
};

/// At a table of several, some boxes are often left empty.
StartRound random_bets(const Rules& rules, std::mt19937_64& random);
Action random_action(const State& state, std::mt19937_64& random);

/// Ranks only: "A T 4".
std::string ranks(const Hand& hand);

/// Records a new game of random play.
Recorder record_game(const Database& database, std::string_view rules, int rounds, const std::string& seed = "test");

std::vector<Record> all_records(RecordSource& source);

}  // namespace blackjack::test
