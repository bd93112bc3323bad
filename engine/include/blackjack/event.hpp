// Events: the facts of a game, in the order they happened.
#pragma once

#include <memory>

#include <blackjack/card.hpp>
#include <blackjack/rules.hpp>

namespace blackjack {

/// `Role` keeps values of one length apart.
template <std::size_t Size, typename Role>
struct FixedBytes {
    std::array<std::uint8_t, Size> bytes{};

    auto operator<=>(const FixedBytes&) const = default;
};

using PublicKey = FixedBytes<32, struct PublicKeyRole>;
using Signature = FixedBytes<64, struct SignatureRole>;
using Salt = FixedBytes<16, struct SaltRole>;
using HouseSecret = FixedBytes<32, struct HouseSecretRole>;

/// Format 2's fair games were dealt a shoe at a time. They are still read and finished, but no new one is started.
enum class Dealt : std::uint8_t { by_move, by_shoe };

/// What a fair game's record holds of its house. All of it is public; docs/format.md says how each value is made.
struct House {
    PublicKey key{};
    Salt salt{};
    HouseSecret commitment{};  ///< Every secret hashes to it, so none can be chosen later.
    Dealt dealt = Dealt::by_move;

    bool operator==(const House&) const = default;
};

template <std::size_t Size, typename Role>
std::string hex_text(const FixedBytes<Size, Role>& value) {
    return hex_text(value.bytes);
}

/// `from_hex<PublicKey>("03a1...")`
template <typename Value>
std::optional<Value> from_hex(std::string_view text) {
    Value value;
    return read_hex(text, value.bytes) ? std::optional(value) : std::nullopt;
}

/// The largest whole number that every JSON reader holds exactly.
inline constexpr std::int64_t largest_number = (std::int64_t{1} << 53) - 1;

using Seq = std::int64_t;          ///< An event's place in its game, from 1.
using RoundNumber = std::int64_t;  ///< From 1; 0 before the first round.
using ShoeNumber = std::int64_t;   ///< From 1; 0 before the first shuffle.
using MoveNumber = std::int64_t;   ///< From 1; 0 before the first.
using BoxNumber = int;             ///< A place at the table, from 1.

/// A game's number, from 1. It is local to its database.
enum class GameId : std::int64_t {};
constexpr std::int64_t number(GameId game) { return static_cast<std::int64_t>(game); }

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
enum class StartedBy : std::uint8_t { person, script, bot, dealer, basic, perfect, chart, remote };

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
        std::to_array<std::string_view>({"person", "script", "bot", "dealer", "basic", "perfect", "chart", "remote"});
};

/// Where an excerpt was cut from.
struct Origin {
    RoundNumber round = 0;  ///< From 1.
    std::string receipt;    ///< `SEQ:SEAL`, in lower case.

    bool operator==(const Origin&) const = default;
};

/// Whole chips, but for an excerpt's bankroll. The two bets need `betting`, and hold for each staked box's first stake.
struct Limits {
    std::optional<Money> bankroll{};
    std::optional<Money> min_bet{};
    std::optional<Money> max_bet{};

    bool operator==(const Limits&) const = default;
};

inline constexpr std::int64_t largest_bankroll_in_chips = 1'000'000'000'000;
inline constexpr std::size_t longest_label = 128;

/// All that is fixed when a game starts.
struct Setup {
    std::string seed;  ///< 1 to 256 bytes of UTF-8; empty in a fair game.
    Rules rules{};
    std::vector<Card> stacked{};  ///< Put on top of the first shoe, in this order.
    StartedBy started_by = StartedBy::bot;
    std::optional<Origin> origin{};
    std::optional<House> house{};       ///< It makes the game fair, with no seed, stacked cards or origin.
    std::optional<PublicKey> player{};  ///< In a fair game, the key that must sign each move.
    Limits limits{};
    std::optional<BoxNumber> own_box{};  ///< The player has this box alone, and the limits are for it alone.
    std::string label{};                 ///< Who played, or where. It proves nothing.

    bool is_dealt(Dealt how) const { return house && house->dealt == how; }
    bool is_players(BoxNumber box) const { return own_box.value_or(box) == box; }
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
    std::optional<HouseSecret> secret{};
};

/// Compares values, the setup's too.
bool operator==(const Event& left, const Event& right);

constexpr bool takes_card(Kind kind) { return kind == Kind::deal || kind == Kind::hit || kind == Kind::double_down; }
constexpr bool is_shuffle(Kind kind) { return kind == Kind::shuffle || kind == Kind::reshuffle; }
inline bool starts_shoe(const Event& event) { return is_shuffle(event.kind) && !event.refill; }

/// The kind of event that records an action.
constexpr Kind kind_of(Action action) {
    constexpr std::array kinds{Kind::hit,       Kind::stand,  Kind::double_down, Kind::split,
                               Kind::surrender, Kind::insure, Kind::decline};
    return kinds[static_cast<std::size_t>(action)];
}

/// The player's choice that this event records, if it records one.
inline std::optional<Action> action_of(const Event& event) {
    if (event.seat != Seat::player) return std::nullopt;
    for (const Action action : all_actions) {
        if (kind_of(action) == event.kind) return action;
    }
    return std::nullopt;
}

/// A move is a round's start or a player's choice, with all that follows from it.
inline bool starts_move(const Event& event) { return event.kind == Kind::round_start || action_of(event); }

}  // namespace blackjack
