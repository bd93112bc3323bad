// What lies on the table in one round.
#pragma once

#include <blackjack/event.hpp>

namespace blackjack {

struct Settlement {
    Outcome outcome = Outcome::push;
    Reason reason = Reason::totals;
    Money net{};

    bool operator==(const Settlement&) const = default;
};

struct PlayerHand {
    Hand cards{};
    int number = 1;  ///< In order of creation; a split never renumbers.
    bool doubled = false;
    bool stood = false;
    bool surrendered = false;
    std::optional<Settlement> result{};

    bool has_hit() const { return cards.size() > 2 && !doubled; }
    bool operator==(const PlayerHand&) const = default;
};

using PlayerHands = FixedList<PlayerHand, most_hands>;

enum class Insurance : std::uint8_t { undecided, taken, declined };

/// One place at the table, in a round in which it has a stake.
struct TableBox {
    BoxNumber number = 1;
    Money stake{};
    PlayerHands hands{};  ///< In order of play.
    Insurance insurance = Insurance::undecided;
    std::optional<Settlement> insurance_result{};

    bool is_staked() const { return !hands.empty(); }
    bool is_split() const { return hands.size() > 1; }
    /// What has been settled so far, insurance included.
    Money net() const;
    /// All that has been put up: the first stake, doubles, splits and insurance.
    Money at_stake() const;
    bool operator==(const TableBox&) const = default;
};

/// What a box put up in a finished round, and what it got.
struct Statement {
    static constexpr auto columns = std::to_array<std::string_view>({"staked", "added", "won", "returned"});

    BoxNumber box = 1;
    Money staked{};
    Money added{};  ///< For doubles, splits and insurance.
    Money won{};    ///< Less than nothing for a loss.

    static Statement of(const TableBox& box) { return {box.number, box.stake, box.at_stake() - box.stake, box.net()}; }
    Money returned() const { return staked + added + won; }
    bool operator==(const Statement&) const = default;
};

/// All that may be staked in one round.
struct Purse {
    Money balance{};                 ///< At the round's start.
    std::optional<BoxNumber> box{};  ///< If it is for one alone.

    bool operator==(const Purse&) const = default;
};

/// The cards stay on the table after a round, until the next one starts or a new shoe comes.
struct Table {
    bool open = false;              ///< A round has started and is not yet settled.
    int box_count = 1;              ///< The empty ones too.
    std::vector<TableBox> boxes{};  ///< Those with a stake, in order of play.
    Hand dealer{};                  ///< The hole card too, where it is known.
    bool has_hole_card = false;     ///< One has been dealt, be it known or not.
    bool hole_hidden = false;
    bool dealer_stood = false;
    bool player_moved_last = false;
    std::optional<Purse> purse{};  ///< In a game with a bankroll.

    /// One that is not in play has no stake and no hands.
    const TableBox& box(BoxNumber number) const;
    /// The dealer's cards that lie face up.
    Hand dealer_showing() const;
    /// Those and all the boxes' cards.
    std::vector<Card> cards_showing() const;
    /// What has been settled so far, insurance included: at all the boxes, or at one.
    Money net(std::optional<BoxNumber> only = std::nullopt) const;
    /// The first stakes, likewise.
    Money total_stake(std::optional<BoxNumber> only = std::nullopt) const;
    /// What is in the purse and has not been put up. There must be a purse.
    Money not_yet_staked() const;
    bool operator==(const Table&) const = default;
};

/// The table's share of `evolve`, for callers that have no shoe.
void apply(Table& table, const Event& event);

/// The box that a player's event is about, the index there of its hand, and that hand.
inline const TableBox& box_of(const Table& table, const Event& event) { return table.box(event.box.value_or(1)); }
std::size_t hand_index(const Table& table, const Event& event);
inline const PlayerHand& hand_of(const Table& table, const Event& event) {
    return box_of(table, event).hands[hand_index(table, event)];
}

/// A round counts as won or lost by the sign of its net.
constexpr Outcome outcome_of(Money net) {
    if (net == Money{}) return Outcome::push;
    return net > Money{} ? Outcome::win : Outcome::lose;
}

}  // namespace blackjack
