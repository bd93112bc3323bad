#include "engine/statistics/tests.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <blackjack/text.hpp>

namespace blackjack {

void Luck::add(const Trial& trial) {
    *this += {trial.surprise, trial.variance, {std::max(trial.surprise, 0.0), trial.average_gain}};
}

Luck& Luck::operator+=(const Luck& other) {
    amount += other.amount;
    variance += other.variance;
    gains += other.gains;
    return *this;
}

std::optional<double> Luck::in_deviations() const {
    constexpr double rounding_error = 1e-18;
    return variance > rounding_error ? std::optional(amount / std::sqrt(variance)) : std::nullopt;
}

void LuckTest::add(const Trial& per_unit, Money stake) {
    const Trial trial = per_unit.scaled(in_chips(stake));
    wager_.add(trial);
    chips_.add(trial);
    units_.add(per_unit);
}

LuckTest& LuckTest::operator+=(const LuckTest& other) {
    wager_ += other.wager_;
    chips_ += other.chips_;
    units_ += other.units_;
    return *this;
}

Suspicion LuckTest::suspicion() const {
    const auto distance = [](const Luck& luck) { return std::abs(luck.in_deviations().value_or(0)); };
    constexpr double convincing = 5;
    const bool stakes_blur_it = distance(chips_) < convincing && distance(units_) > convincing;
    const Luck& luck = stakes_blur_it ? units_ : chips_;
    const char* const unit = stakes_blur_it ? "stake" : "chip";
    return {fmt::format("{} result is {} {} than the rules and the choices would give, which is {:.1f} standard "
                        "deviations.",
                        stakes_blur_it ? "With every round weighed alike, the" : "The",
                        count_of(std::llround(std::abs(luck.amount)), unit), luck.amount > 0 ? "better" : "worse",
                        distance(luck)),
            fmt::format("What the cards gave and took, in {}s", unit),
            {{"gave", luck.gains}, {"took", {luck.gains.observed - luck.amount, luck.gains.expected}}}};
}

}  // namespace blackjack
