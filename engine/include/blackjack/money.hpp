// Stakes and winnings, exact to a hundredth of a chip.
#pragma once

#include <compare>
#include <cstdint>

namespace blackjack {

struct Money {
    std::int64_t hundredths = 0;

    constexpr Money operator-() const { return {-hundredths}; }
    constexpr Money operator+(Money other) const { return {hundredths + other.hundredths}; }
    constexpr Money operator*(std::int64_t factor) const { return {hundredths * factor}; }
    constexpr Money operator/(std::int64_t divisor) const { return {hundredths / divisor}; }
    constexpr Money& operator+=(Money other) { return *this = *this + other; }
    constexpr auto operator<=>(const Money&) const = default;
};

inline constexpr Money one_chip{100};
inline constexpr std::int64_t largest_bet_in_chips = 1'000'000;

constexpr double in_chips(Money money) {
    return static_cast<double>(money.hundredths) / static_cast<double>(one_chip.hundredths);
}

}  // namespace blackjack
