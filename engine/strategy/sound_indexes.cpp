// What a play gains on the chart's is worked out exactly for three shoes: a full one, one that is rich by the count and
// one that is poor. Between and beyond those it is taken to run straight, as it very nearly does.
#include <cmath>
#include <cstdlib>

#include <blackjack/strategy.hpp>

#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

constexpr int widest_count = 10;
constexpr int widest_index = 6;  // one that is further out is seldom met, and the straight line is least true there
constexpr double rarest_followed = 1e-5;
constexpr double toss_up = 0.003;  // of a stake: the line is no truer than this

using Place = std::pair<ChartHand, ChartHand>;

/// What one of an index's two plays gains on the chart, summed over the hands in which they differ.
struct Gains {
    std::map<int, double> by_count;
    double weight = 0;

    bool reach(double least, int lowest_count, int highest_count) const {
        return std::ranges::all_of(by_count, [&](const auto& entry) {
            return entry.first < lowest_count || entry.first > highest_count || entry.second >= least * weight;
        });
    }
};

/// Low cards are swapped for high ones, or back, in a deck's own proportions, until the true count has moved by 5 or
/// so.
Unseen tilted(Unseen unseen, int direction, int decks) {
    const int sets = direction * std::max(1, decks / 2);
    for (int points = 2; points <= 6; ++points) unseen.shoe.add(points, -std::min(sets, unseen.shoe[points]));
    unseen.shoe.add(ten_points, 4 * sets);
    unseen.shoe.add(ace_points, std::max(sets, -unseen.shoe[ace_points]));
    return unseen;
}

/// One index, weighed over the hands that the chart meets.
class IndexTrial {
public:
    IndexTrial(const Plan& plan, Place place, Solver& solver)
        : alone_{plan.chart, plan.counting, std::nullopt, {{place, plan.indexes.at(place)}}},
          at_(plan.indexes.at(place).at),
          solver_(solver) {}

    /// Takes in this hand, and all that the chart hits it to.
    void follow(const PlayerView& view, double weight) {
        add(view, alone_.choose(view, at_), weight, of_play_);
        add(view, alone_.choose(view, at_ - 1), weight, of_below_);
        if (alone_.chart.choose(view) != Action::hit) return;
        for_each_draw(view.unseen, view.rules.hole_card, [&](int points, double chance, const Unseen& rest) {
            const Hand longer = view.hand().plus(card_worth(points));
            if (!longer.total().bust() && weight * chance >= rarest_followed)
                follow(view_of_hands(view.rules, longer, view.dealer, rest), weight * chance);
        });
    }

    /// Its own, unless that clearly loses at some count; or else the nearest that clearly gains at all.
    std::optional<int> sound_count() const {
        if (gains_at_least(-toss_up, at_)) return at_;
        std::optional<int> nearest;
        for (int at = -widest_index; at <= widest_index; ++at) {
            if (gains_at_least(toss_up, at) && (!nearest || std::abs(at - at_) < std::abs(*nearest - at_)))
                nearest = at;
        }
        return nearest;
    }

private:
    struct Point {
        double count;
        double gain;
    };

    bool gains_at_least(double least, int at) const {
        return of_below_.reach(least, -widest_count, at - 1) && of_play_.reach(least, at, widest_count);
    }

    Point gain_in_shoe(PlayerView view, Action action, int direction) const {
        const Action by_chart = alone_.chart.choose(view);
        view.legal = {action, by_chart};
        view.unseen = tilted(view.unseen, direction, view.rules.decks);
        const ActionValues values = solver_.values(view);
        return {true_count(alone_.counting->running(view.rules.decks, view.unseen.shoe), view.unseen.shoe.size()),
                values[action] - values[by_chart]};
    }

    void add(const PlayerView& view, Action action, double weight, Gains& gains) const {
        if (action == alone_.chart.choose(view)) return;
        const Point poor = gain_in_shoe(view, action, -1);
        const Point full = gain_in_shoe(view, action, 0);
        const Point rich = gain_in_shoe(view, action, 1);
        // A count that is rounded down stands for those up to the next, of which a small shoe has few.
        const double above_its_floor = (1 - 1.0 / view.rules.decks) / 2;
        gains.weight += weight;
        for (int whole = -widest_count; whole <= widest_count; ++whole) {
            const double count = whole + above_its_floor;
            const Point& other = count > full.count ? rich : poor;
            gains.by_count[whole] +=
                weight * std::lerp(full.gain, other.gain, (count - full.count) / (other.count - full.count));
        }
    }

    Plan alone_;
    int at_;
    Solver& solver_;
    Gains of_play_;
    Gains of_below_;
};

}  // namespace

Plan with_sound_indexes(Plan hi_lo, const Rules& rules) {
    // A solver splits again whenever it may, where a plan would look at the count again.
    Rules one_split = rules;
    one_split.max_hands = std::min(rules.max_hands, 2);
    const auto solver = make_solver(one_split);
    std::map<Place, IndexPlay> sound;
    for (const auto& [place, index] : hi_lo.indexes) {
        IndexTrial trial(hi_lo, place, *solver);
        for_each_deal(rules, shoe_without(rules, {}),
                      [&, column = place.second](const PlayerView& view, double chance) {
                          if (ChartHand::of(view.dealer.total()) == column) trial.follow(view, chance);
                      });
        if (const auto at = trial.sound_count()) sound[place] = {*at, index.play, index.below};
    }
    hi_lo.indexes = std::move(sound);
    return hi_lo;
}

}  // namespace blackjack
