// What a count knows of the cards.
#include <cmath>

#include <blackjack/planning.hpp>

#include "engine/planning/count_spread.hpp"

namespace blackjack {
namespace {

using ByValue = std::array<double, ten_points>;

/// Over the cards of a deck, so that a ten counts four times.
double covariance(const ByValue& one, const ByValue& other) {
    double mean_of_one = 0;
    double mean_of_other = 0;
    double mean_product = 0;
    for (std::size_t place = 0; place < one.size(); ++place) {
        const double share = usual_share(static_cast<int>(place) + ace_points);
        mean_of_one += share * one[place];
        mean_of_other += share * other[place];
        mean_product += share * one[place] * other[place];
    }
    return mean_product - mean_of_one * mean_of_other;
}

double correlation(const ByValue& one, const ByValue& other) {
    return covariance(one, other) / std::sqrt(covariance(one, one) * covariance(other, other));
}

}  // namespace

CountQuality quality_of(const Counting& counting, const Rules& rules, const Chart& chart, const Watch& watch) {
    const auto solver = make_solver(rules, chart.as_play());
    const Unseen full = shoe_without(rules, {});
    const double off_full_shoe = round_value(rules, full, *solver, watch.quiet());
    CountQuality quality;
    for (int points = ace_points; points <= ten_points; ++points) {
        quality.effects_of_removal[static_cast<std::size_t>(points - ace_points)] =
            round_value(rules, full.after(points, false), *solver, watch.quiet()) - off_full_shoe;
    }

    ByValue tags{};
    std::ranges::transform(counting.tags, tags.begin(), &RunningCount::value);
    ByValue for_insurance{};
    for_insurance.back() = -1;  // only a ten's going matters
    quality.betting_correlation = correlation(tags, quality.effects_of_removal);
    quality.insurance_correlation = correlation(tags, for_insurance);
    return quality;
}

double share_of_tens(const Rules& rules, const Counting& counting, int count) {
    const CountSpread spread(rules, counting);
    const ByCount counts = spread.by_count();
    const auto nearest =
        std::ranges::min_element(counts, {}, [&](const auto& entry) { return std::abs(entry.first - count); });
    return spread.share_of(ten_points, nearest->second.richness());
}

}  // namespace blackjack
