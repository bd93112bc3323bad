// Card counting: what each card adds to the running count, and the count that bets and plays go by.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "blackjack/player_view.hpp"

namespace blackjack {

/// Also a tag, which is what one card adds. It is exact, so that a count never hangs on how a sum was rounded.
struct RunningCount {
    static constexpr int one = 100;
    int hundredths = 0;

    constexpr RunningCount operator+(RunningCount other) const { return {hundredths + other.hundredths}; }
    constexpr RunningCount operator-(RunningCount other) const { return {hundredths - other.hundredths}; }
    constexpr RunningCount operator*(int factor) const { return {hundredths * factor}; }
    constexpr double value() const { return static_cast<double>(hundredths) / one; }
    constexpr auto operator<=>(const RunningCount&) const = default;
};

/// All that has not been shown since the shuffle, or since a refill: a hole card too.
CardCounts unseen_cards(const PlayerView& view);

/// For each deck that is unseen.
constexpr double true_count(RunningCount running, int cards_unseen) {
    return running.value() * deck_size / std::max(cards_unseen, 1);
}

/// How the true count is made whole; or, with `running`, that the running count is used in its place.
enum class TrueCount : std::uint8_t { floor, truncate, round, running };

template <>
struct Names<TrueCount> {
    static constexpr auto all = std::to_array<std::string_view>({"floor", "truncate", "round", "running"});
};

struct Counting {
    std::array<RunningCount, ten_points> tags{};  ///< The ace's first.
    RunningCount start{};
    TrueCount true_count = TrueCount::floor;

    RunningCount tag(int points) const { return tags[static_cast<std::size_t>(points - ace_points)]; }
    /// Once all the other cards of this many decks have been shown.
    RunningCount running(int decks, const CardCounts& unseen) const;
    /// Between rounds, the count for the next bet; inside one, for this decision.
    int count(const PlayerView& view) const;

    constexpr int count(RunningCount running, int cards_unseen) const {
        const int dividend = running.hundredths * deck_size;
        const int divisor = RunningCount::one * std::max(cards_unseen, 1);
        switch (true_count) {
        case TrueCount::floor: return divide_down(dividend, divisor);
        case TrueCount::truncate: return dividend / divisor;
        case TrueCount::round: return divide_down(dividend + divisor / 2, divisor);
        case TrueCount::running: break;
        }
        return divide_down(running.hundredths, RunningCount::one);
    }

    bool operator==(const Counting&) const = default;

private:
    static constexpr int divide_down(int dividend, int divisor) {
        return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
    }
};

/// A published count.
struct CountSystem {
    std::string_view name;
    std::string_view title;
    std::array<double, ten_points> tags;
    int start_for_each_further_deck = 0;

    /// Its tags add up to nothing over a deck. Only such a count has a true count.
    bool is_balanced() const { return start_for_each_further_deck == 0; }
    Counting for_decks(int decks) const;
};

/// Hi-Lo is the first.
std::span<const CountSystem> count_systems();
/// Null for an unknown name. Case, spaces and hyphens do not matter.
const CountSystem* count_system_named(std::string_view system_name);

/// To the nearest hundredth.
RunningCount running_count_of(double value);

}  // namespace blackjack
