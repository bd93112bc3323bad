#include <cmath>

#include <blackjack/notation.hpp>
#include <fmt/format.h>

#include "engine/statistics/tests.hpp"

namespace blackjack {
namespace {

/// The cards from one value to another, with an ace as 11.
struct Group {
    std::string_view name;
    int lowest;
    int highest;

    bool holds(int points) const {
        const int value = Total{}.plus(points).value();
        return value >= lowest && value <= highest;
    }
};

constexpr std::array<Group, CardsTest::group_count> groups{{{"aces", 11, 11},
                                                            {"twos", 2, 2},
                                                            {"threes", 3, 3},
                                                            {"fours", 4, 4},
                                                            {"fives", 5, 5},
                                                            {"sixes", 6, 6},
                                                            {"sevens", 7, 7},
                                                            {"eights", 8, 8},
                                                            {"nines", 9, 9},
                                                            {"cards worth ten", 10, 10},
                                                            {"cards from 2 to 6", 2, 6},
                                                            {"aces and cards worth ten", 10, 11}}};

std::size_t first_index_of(Seat seat) { return static_cast<std::size_t>(seat) * groups.size(); }

}  // namespace

void CardsTest::add(const State& state, const Event& event) {
    const ByPoints chances = chances_of_next_card(state);
    std::size_t index = first_index_of(*event.seat);
    for (const Group& group : groups) {
        ByPoints scores;
        for (const int points : all_points) scores[points] = group.holds(points) ? 1 : 0;
        const Trial trial = trial_of(chances, scores, *event.card);
        const double score = scores[event.card->points()];
        wagers_[index].add(trial);
        counts_[index++] += {score, score - trial.surprise};
    }
}

CardsTest& CardsTest::operator+=(const CardsTest& other) {
    for (std::size_t index = 0; index < wagers_.size(); ++index) {
        wagers_[index] += other.wagers_[index];
        counts_[index] += other.counts_[index];
    }
    return *this;
}

Suspicion CardsTest::suspicion() const {
    const std::size_t oddest = joint_wealth(wagers_).richest;
    const Seat seat = oddest < first_index_of(Seat::dealer) ? Seat::player : Seat::dealer;
    Suspicion suspicion{
        fmt::format("The {} was dealt {} {}, where the cards left in the shoe would give about {}.", name(seat),
                    with_commas(std::llround(counts_[oddest].observed)), groups[oddest - first_index_of(seat)].name,
                    with_commas(std::llround(counts_[oddest].expected))),
        fmt::format("The {}'s cards, by value", name(seat)),
        {}};
    std::size_t index = first_index_of(seat);
    for (const int points : all_points)
        suspicion.chart.push_back({std::string(label(static_cast<Rank>(points))), counts_[index++]});
    return suspicion;
}

}  // namespace blackjack
