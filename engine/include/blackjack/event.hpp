// Events: the facts of a game, in the order they happened.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blackjack/card.hpp"
#include "blackjack/house.hpp"
#include "blackjack/money.hpp"
#include "blackjack/names.hpp"
#include "blackjack/rules.hpp"

namespace blackjack {

using Seq = std::int64_t;          ///< An event's place in its game, from 1.
using RoundNumber = std::int64_t;  ///< From 1; 0 before the first round.
using ShoeNumber = std::int64_t;   ///< From 1; 0 before the first shuffle.
using BoxNumber = int;             ///< A place at the table, from 1.
using Timestamp = std::chrono::sys_seconds;

enum class Kind : std::uint8_t {
    game_start,
    shuffle,
    reshuffle,
    round_start,
    deal,
    hit,
    double_down,
    reveal,
    stand,
    split,
    surrender,
    insure,
    decline,
    settle,
    disclose,
};
enum class Seat : std::uint8_t { player, dealer };
enum class Outcome : std::uint8_t { win, lose, push };
enum class Reason : std::uint8_t {
    totals,
    natural,
    player_bust,
    dealer_bust,
    both_bust,
    surrender,
    insurance,
    charlie
};
enum class StartedBy : std::uint8_t { person, script, bot, dealer, basic, perfect, chart };

template <>
struct Names<Kind> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"game_start", "shuffle", "reshuffle", "round_start", "deal", "hit", "double", "reveal", "stand", "split",
         "surrender", "insure", "decline", "settle", "disclose"});
};
template <>
struct Names<Seat> {
    static constexpr auto all = std::to_array<std::string_view>({"player", "dealer"});
};
template <>
struct Names<Outcome> {
    static constexpr auto all = std::to_array<std::string_view>({"win", "lose", "push"});
};
template <>
struct Names<Reason> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"totals", "natural", "player_bust", "dealer_bust", "both_bust", "surrender", "insurance", "charlie"});
};
template <>
struct Names<StartedBy> {
    static constexpr auto all =
        std::to_array<std::string_view>({"person", "script", "bot", "dealer", "basic", "perfect", "chart"});
};

/// Where an excerpt was cut from.
struct Origin {
    RoundNumber round = 0;  ///< From 1.
    std::string receipt;    ///< `SEQ:SEAL`, in lower case.

    bool operator==(const Origin&) const = default;
};

/// All that is fixed when a game starts.
struct Setup {
    std::string seed;  ///< 1 to 256 bytes of UTF-8; empty in a fair game.
    Rules rules{};
    std::vector<Card> stacked{};  ///< Put on top of the first shoe, in this order.
    StartedBy started_by = StartedBy::bot;
    std::optional<Origin> origin{};
    std::optional<House> house{};  ///< It makes the game fair, with no seed, stacked cards or origin.

    bool operator==(const Setup&) const = default;
};

/// One line of a log. Which members each kind fills is listed in docs/format.md; the rest stay empty.
struct Event {
    Seq seq = 0;
    RoundNumber round = 0;
    Kind kind = Kind::game_start;
    std::optional<Seat> seat{};
    std::optional<int> hand{};
    std::optional<Card> card{};
    bool face_down = false;
    std::optional<ShoeNumber> shoe{};
    bool refill = false;
    std::optional<Money> stake{};
    std::optional<Timestamp> at{};
    std::optional<Outcome> outcome{};
    std::optional<Reason> reason{};
    std::optional<Money> net{};
    std::shared_ptr<const Setup> setup{};
    std::optional<BoxNumber> box{};  ///< This and `stakes` are filled only at a table of several boxes.
    std::vector<Money> stakes{};
    std::string client_seed{};  ///< This and `secret` are filled only in a fair game.
    std::optional<ShoeSecret> secret{};
};

/// Compares values, the setup's too.
bool operator==(const Event& left, const Event& right);

}  // namespace blackjack
