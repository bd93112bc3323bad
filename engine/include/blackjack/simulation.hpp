// What a simulation adds up, and the figures that follow from it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "blackjack/table.hpp"

namespace blackjack {

/// Sums are whole, so that the order of adding cannot matter, and wide enough for the largest bets in every round.
__extension__ using WideSum = __int128;

struct RoundResult {
    Money stake;
    Money net;
    bool player_bust = false;
    bool dealer_bust = false;

    /// Of all the boxes, or of one.
    static RoundResult of(const Table& settled, std::optional<BoxNumber> only = std::nullopt);
};

struct Takings {
    std::int64_t rounds = 0;
    WideSum staked = 0;  ///< First stakes, in hundredths of a chip.
    WideSum net = 0;

    Takings& operator+=(const Takings& other);
    /// The net per chip staked; 0 if nothing was.
    double value() const;
    /// In chips a round, as are all the other figures but `standard_error`.
    double average_bet() const;
    double per_round() const;
    bool operator==(const Takings&) const = default;
};

struct Totals : Takings {
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t pushes = 0;  ///< The rounds that were sat out too.
    std::int64_t sat_out = 0;
    std::int64_t player_busts = 0;
    std::int64_t dealer_busts = 0;
    WideSum squared_net = 0;
    std::map<int, Takings> by_count{};  ///< The count that the bet went by. Empty unless cards are counted.

    void add(const RoundResult& result, std::optional<int> count = std::nullopt, std::int64_t times = 1);
    Totals& operator+=(const Totals& other);

    /// Of one round's net.
    double deviation() const;
    double per_round_error() const;
    /// Of `value`.
    double standard_error() const;

    bool operator==(const Totals&) const = default;
};

}  // namespace blackjack
