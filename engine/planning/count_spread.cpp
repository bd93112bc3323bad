#include "engine/planning/count_spread.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

constexpr int decks_in_a_leaning_shoe = 12;  // its tens must fit a byte
constexpr double largest_lean = 1.0 / 8;     // of the cards of one value, in one step
constexpr double cards_in_a_round = 5.4;
constexpr int fewest_cards_in_a_round = 4;
constexpr int most_depths = 50;
constexpr double widest_deviation = 4.5;
constexpr int most_sums_at_a_depth = 200;

/// The whole numbers that a normal variable rounds to, with their chances.
std::vector<std::pair<int, double>> rounded_normal(double mean, double deviation) {
    if (deviation == 0) return {{static_cast<int>(std::lround(mean)), 1}};
    const auto reach = static_cast<int>(std::ceil(widest_deviation * deviation));
    const int stride = 1 + 2 * reach / most_sums_at_a_depth;
    const auto chance_below = [&](double value) {
        return std::erfc((mean - value) / (deviation * std::numbers::sqrt2)) / 2;
    };
    std::vector<std::pair<int, double>> chances;
    for (int away = -reach / stride; away <= reach / stride; ++away) {
        const int value = static_cast<int>(std::lround(mean)) + away * stride;
        chances.emplace_back(value, chance_below(value + stride / 2.0) - chance_below(value - stride / 2.0));
    }
    return chances;
}

/// How many cards have gone when a round starts, with the share of the rounds that each such number stands for.
std::vector<std::pair<int, double>> starts_of_rounds(int cut) {
    const int step = 1 + cut / most_depths;
    std::vector<std::pair<int, double>> starts{{0, 1}};
    for (int dealt = fewest_cards_in_a_round; dealt < cut; dealt += step)
        starts.emplace_back(dealt, step / cards_in_a_round);
    const double rounds = 1 + static_cast<double>(starts.size() - 1) * step / cards_in_a_round;
    for (auto& [dealt, share] : starts) share /= rounds;
    return starts;
}

}  // namespace

double usual_share(int points) { return static_cast<double>(CardCounts::of_decks(1)[points]) / deck_size; }

CountSpread::CountSpread(const Rules& rules, const Counting& counting) : rules_(rules), counting_(counting) {
    if (!counting.tells_cards_apart())
        throw Error("a count whose tags are all alike says nothing of the cards that are left");
    for (int points = ace_points; points <= ten_points; ++points) {
        mean_tag_ += usual_share(points) * counting.tag(points).value();
        grain_ = std::gcd(grain_, counting.tag(points).hundredths);
    }
    double largest_tag = 0;
    for (int points = ace_points; points <= ten_points; ++points) {
        const double balanced = counting.tag(points).value() - mean_tag_;
        tag_variance_ += usual_share(points) * balanced * balanced;
        largest_tag = std::max(largest_tag, std::abs(balanced));
    }
    lean_ = largest_lean / largest_tag;
}

Shown CountSpread::shown_in(const PlayerView& view) const {
    Shown shown{.cards = static_cast<int>(view.hand().size() + view.dealer.size())};
    for (const Hand* hand : {&view.hand(), &view.dealer}) {
        for (const Card card : *hand) shown.tags = shown.tags + counting_.tag(card.points());
    }
    return shown;
}

double CountSpread::richness_of(double balanced_tags_gone, int cards_unseen) const {
    return balanced_tags_gone / cards_unseen / (lean_ * tag_variance_);
}

double CountSpread::richness_of(const CardCounts& unseen) const {
    double gone = 0;
    for (int points = ace_points; points <= ten_points; ++points)
        gone -= unseen[points] * (counting_.tag(points).value() - mean_tag_);
    return richness_of(gone, unseen.size());
}

double CountSpread::share_of(int points, double richness) const {
    return usual_share(points) * (1 - richness * lean_ * (counting_.tag(points).value() - mean_tag_));
}

CardCounts CountSpread::leaning_shoe(int steps) const {
    CardCounts shoe;
    for (int points = ace_points; points <= ten_points; ++points)
        shoe.add(points, static_cast<int>(std::lround(decks_in_a_leaning_shoe * deck_size * share_of(points, steps))));
    return shoe;
}

// The cards of earlier rounds are a random draw from all but those that are shown, so their sum is nearly normal.
ByCount CountSpread::by_count(Shown shown, const BetRamp& bets) const {
    const int all = rules_.decks * deck_size;
    const int others = all - shown.cards;
    const double mean_of_others = (all * mean_tag_ - shown.tags.value()) / others;
    const double grain = RunningCount{grain_}.value();

    ByCount counts;
    for (const auto& [dealt, share] : starts_of_rounds(std::min(static_cast<int>(cut_position(rules_)), others))) {
        const double deviation = std::sqrt(tag_variance_ * dealt * (others - dealt) / (others - 1));
        for (const auto& [grains, chance] : rounded_normal(dealt * mean_of_others / grain, deviation / grain)) {
            const RunningCount at_the_bet = counting_.start + RunningCount{grains * grain_};
            const RunningCount now = at_the_bet + shown.tags;
            const double gone = (now - counting_.start).value() - mean_tag_ * (dealt + shown.cards);
            const double bet = in_chips(bets.at(counting_.count(at_the_bet, all - dealt)));
            const AtCount once{1, richness_of(gone, others - dealt), static_cast<double>(dealt) / (all - dealt)};
            counts[counting_.count(now, others - dealt)].add(once, share * chance * bet);
        }
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second.weight <= 0; });
    return counts;
}

}  // namespace blackjack
