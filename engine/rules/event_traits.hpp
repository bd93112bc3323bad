// What an event means, apart from any game.
#pragma once

#include <optional>

#include "blackjack/action.hpp"
#include "blackjack/event.hpp"

namespace blackjack {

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

}  // namespace blackjack
