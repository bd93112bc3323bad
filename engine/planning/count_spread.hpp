// How a count is spread over a game's rounds, and what it says of the cards that are left.
#pragma once

#include <blackjack/planning.hpp>

namespace blackjack {

/// The times at which the count has one value.
struct AtCount {
    double weight = 0;
    double weighted_richness = 0;
    double weighted_depth = 0;  ///< A depth is the cards dealt over those that are left.

    double richness() const { return weighted_richness / weight; }
    void add(const AtCount& other, double times = 1) {
        weight += times * other.weight;
        weighted_richness += times * other.weighted_richness;
        weighted_depth += times * other.weighted_depth;
    }
};

using ByCount = std::map<int, AtCount>;

/// The cards of a round that lie face up, as far as a count goes.
struct Shown {
    RunningCount tags{};
    int cards = 0;

    auto operator<=>(const Shown&) const = default;
};

/// A shoe's *richness* is its true count by tags that have been moved to balance, in a unit that makes a
/// `leaning_shoe`'s as large as its steps. For Hi-Lo that is a true count of 5.
class CountSpread {
public:
    static constexpr int most_steps = 2;

    /// Throws Error if the tags are all alike.
    CountSpread(const Rules& rules, const Counting& counting);

    Shown shown_in(const PlayerView& view) const;
    double richness_of(const CardCounts& unseen) const;
    /// The share of the unseen cards that have this value, on average.
    double share_of(int points, double richness) const;

    /// Those very shares. It has twelve decks, so that they come to whole cards for every published balanced count.
    CardCounts leaning_shoe(int steps) const;

    /// Over the rounds in which these cards are shown: by the count once they are, and weighed by the round's bet in
    /// chips.
    ByCount by_count(Shown shown = {}, const BetRamp& bets = BetRamp()) const;

private:
    double richness_of(double balanced_tags_gone, int cards_unseen) const;

    Rules rules_;
    Counting counting_;
    double mean_tag_ = 0;
    double tag_variance_ = 0;
    double lean_ = 0;  ///< The share of a value that one step takes away, for each point of its balanced tag.
    int grain_ = 0;    ///< In hundredths: every running count is a whole number of these from the start.
};

}  // namespace blackjack
