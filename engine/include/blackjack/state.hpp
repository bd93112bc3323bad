// Everything about a game at one moment, secrets included.
#pragma once

#include <blackjack/refusal.hpp>
#include <blackjack/table.hpp>

namespace blackjack {

/// What stands behind the order of a shoe. All but the first are for fair games.
enum class Proof : std::uint8_t { seeded, proved, not_yet, never_disclosed, falsely_disclosed };

struct Shoe {
    ShoeNumber number = 0;
    std::size_t size = 0;
    std::size_t dealt = 0;
    bool refilled = false;
    std::shared_ptr<const std::vector<Card>> order{};  ///< Null where it is not known. Copies of a state share it.
    Proof proof = Proof::seeded;
    std::string client_seed{};        ///< In a fair game, the latest.
    bool disclosed = false;           ///< The rest is for those that are dealt by the shoe.
    std::optional<Card> face_down{};  ///< The last that it gave so, where its order is known.

    bool empty() const { return dealt >= size; }
    std::optional<Card> next_card() const { return order && !empty() ? std::optional((*order)[dealt]) : std::nullopt; }
    bool operator==(const Shoe& other) const;
};

/// One drawing of a card from a list.
struct Pick {
    MoveNumber move = 0;
    std::uint16_t place = 0;  ///< From 1.
    std::uint16_t among = 0;

    bool operator==(const Pick&) const = default;
};

/// What a game that is dealt by the move has in place of an order of cards. Anybody who has its record can work it out.
struct Draws {
    /// One that lies face down at a refill was the last unseen card, so it stays.
    enum class Hole : std::uint8_t { drawn_anew, drawn_once_more, stays };

    MoveNumber moves = 0;
    HouseSecret secret{};                          ///< The last move's.
    std::size_t words_taken = 0;                   ///< From that move's stream.
    std::array<std::uint8_t, deck_size> unseen{};  ///< Copies of each card, in a deck's order. The hole card is one.
    std::optional<Card> face_down{};               ///< It is the hole card only if this move reveals it.
    Hole hole = Hole::drawn_anew;
    Pick last_pick{};  ///< These two decide nothing. They are for telling how a card came.
    Pick face_down_pick{};

    bool operator==(const Draws&) const = default;
};

class Dealing;

/// `State{}` is a game that has not started.
struct State {
    std::shared_ptr<const Setup> setup{};
    Seq seq = 0;
    RoundNumber round = 0;
    Shoe shoe{};
    Unseen unseen{};
    Table table{};
    std::shared_ptr<const Dealing> dealing{};  ///< For the library's own use, where the setup does not give the cards.
    std::optional<Money> balance{};            ///< If there is a bankroll: that, and every net of the player's so far.
    Draws draws{};

    /// Only once the game has started.
    const Rules& rules() const { return setup->rules; }
    bool is_fair() const { return setup && setup->house; }
    bool is_dealt(Dealt how) const { return setup && setup->is_dealt(how); }
    bool operator==(const State& other) const;
};

/// Whether the next round begins with a shuffle.
bool needs_new_shoe(const State& state);

inline constexpr std::size_t longest_client_seed = 128;

/// Whether a record of format 2 may hold this client seed.
std::optional<Refusal> refusal_of_client_seed(std::string_view seed);

/// A seed that is about to be stored must also survive a dump of the database, in any encoding. The game's own is
/// stored as JSON, which spells out its control characters.
std::optional<Refusal> refusal_of_new_seed(std::string_view seed);
std::optional<Refusal> refusal_of_new_client_seed(std::string_view seed);

}  // namespace blackjack
