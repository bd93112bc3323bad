// The choices a player can make.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "blackjack/names.hpp"

namespace blackjack {

enum class Action : std::uint8_t { hit, stand, double_down, split, surrender, insure, decline };

template <>
struct Names<Action> {
    static constexpr auto all =
        std::to_array<std::string_view>({"hit", "stand", "double", "split", "surrender", "insure", "decline"});
};

inline constexpr std::array all_actions{Action::hit,       Action::stand,  Action::double_down, Action::split,
                                        Action::surrender, Action::insure, Action::decline};

class ActionSet {
public:
    constexpr ActionSet() = default;
    constexpr ActionSet(std::initializer_list<Action> actions) {
        for (const Action action : actions) add(action);
    }

    constexpr void add(Action action) { bits_ |= bit(action); }
    constexpr void remove(Action action) { bits_ &= ~bit(action); }
    constexpr bool contains(Action action) const { return (bits_ & bit(action)) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr bool operator==(const ActionSet&) const = default;

private:
    static constexpr unsigned bit(Action action) { return 1U << static_cast<unsigned>(action); }
    unsigned bits_ = 0;
};

}  // namespace blackjack
