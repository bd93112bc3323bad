// What lies on the table in one round.
#pragma once

#include <cstdint>
#include <optional>

#include "blackjack/event.hpp"
#include "blackjack/fixed_list.hpp"
#include "blackjack/hand.hpp"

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

    bool operator==(const PlayerHand&) const = default;
};

using PlayerHands = FixedList<PlayerHand, most_hands>;

enum class Insurance : std::uint8_t { undecided, taken, declined };

/// The cards stay on the table after a round, until the next one starts.
struct Table {
    bool open = false;  ///< A round has started and is not yet settled.
    Money stake{};
    PlayerHands hands{};  ///< In order of play.
    Hand dealer{};        ///< The hole card too.
    bool hole_hidden = false;
    bool dealer_stood = false;
    bool player_moved_last = false;
    Insurance insurance = Insurance::undecided;
    std::optional<Settlement> insurance_result{};

    bool is_split() const { return hands.size() > 1; }
    /// The dealer's cards that lie face up.
    Hand dealer_showing() const;
    /// What has been settled so far, insurance included.
    Money net() const;

    bool operator==(const Table&) const = default;
};

}  // namespace blackjack
