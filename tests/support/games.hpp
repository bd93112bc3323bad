// Short ways to set games up.
#pragma once

#include <random>

#include <blackjack/recorder.hpp>

#include "engine/dealing/crypto.hpp"
#include "tests/support/process.hpp"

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

Recorder record_fair_game(const Database& database, const HouseKey& key, std::string_view rules, int rounds);

/// A shell command that writes the house's key in tests/cases to house.pem; and its public half.
inline constexpr const char* write_example_key = R"(
    { printf '\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20'; printf %b $(printf '\\x%02x' {0..31}); } |
    openssl pkey -inform DER -out house.pem
)";
inline constexpr const char* example_house = "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8";

/// That key, and in blackjack.db a fair game of format 2 whose round 9 is open over the seven of diamonds.
inline const std::string copy_old_fair_game =
    write_example_key + std::string(R"(install -m 644 "$ROOT/tests/fixtures/format-2/fair-open.db" blackjack.db)") +
    "\n";

/// Runs that command, and reads the key.
HouseKey example_key(const Sandbox& sandbox);
/// The player's key in tests/cases/moves.
const SigningKey& example_player();

/// A legal bet or choice, within any limits, and without a client seed.
Command random_move(const State& state, std::mt19937_64& random);
Command with_client_seed(Command move, const std::string& client_seed);
/// The move as `example_player` makes it after this receipt.
Command signed_move(const State& state, const Receipt& latest, const Command& move);
/// The command that gave the event, with its client seed. The event starts a game or a move.
Command command_of(const Event& event);

/// A file of tests/cases.
std::vector<Record> records_of_case(const std::string& file);
std::string log_of(std::span<const Record> records);
std::vector<Record> all_records(RecordSource& source);

}  // namespace blackjack::test
