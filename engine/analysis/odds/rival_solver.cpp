// Exact values against a rival, where every card lies face up and the two sides take turns.
#include <algorithm>

#include "engine/analysis/odds/position.hpp"
#include "engine/analysis/odds/solver.hpp"
#include "engine/rules/play_rules.hpp"

namespace blackjack {
namespace {

class RivalSolver final : public Solver {
public:
    RivalSolver(const Rules& rules, FixedPlay play) : rules_(rules), play_(std::move(play)) {}

    ActionValues values(const PlayerView& view) override {
        const Position position = position_of(view);
        ActionValues values;
        values.set(Action::hit, hit(position));
        values.set(Action::stand, stand(position));
        return values;
    }

    double dealt_value(const PlayerView& view) override { return players_turn(position_of(view)); }

    // A duel off a new shoe meets the same positions in every round, so there is room for all of them.
    void trim() override {
        constexpr std::size_t most_kept = 1'000'000;
        if (known_.size() > most_kept) known_ = PositionMap<double>();
    }

private:
    static double result(const Position& position) {
        return in_chips(showdown(position.player, position.opponent, one_chip).net);
    }

    double players_turn(const Position& position) {
        if (position.player.bust() || position.opponent.bust()) return result(position);
        if (const auto found = known_.find(position); found != known_.end()) return found->second;
        const double value = value_of_choice(position);
        return known_[position] = value;
    }

    double value_of_choice(const Position& position) {
        if (play_) {
            const bool hits =
                play_(position.player, std::nullopt, position.opponent, {Action::hit, Action::stand}) == Action::hit;
            return hits ? hit(position) : stand(position);
        }
        const double standing = stand(position);
        return standing >= 1 ? standing : std::max(hit(position), standing);  // nothing beats a sure win
    }

    double rival_draws(const Position& position) {
        return average_over_draws(position.unseen, false, [&](int points, const Unseen& rest) {
            return players_turn({rest, position.player, position.opponent.plus(points)});
        });
    }

    double hit(const Position& position) {
        return average_over_draws(position.unseen, false, [&](int points, const Unseen& rest) {
            const Position next{rest, position.player.plus(points), position.opponent};
            return opponent_draws(rules_, next.opponent) ? rival_draws(next) : players_turn(next);
        });
    }

    double stand(const Position& position) {
        return opponent_draws(rules_, position.opponent) ? rival_draws(position) : result(position);
    }

    Rules rules_;
    FixedPlay play_;
    PositionMap<double> known_;
};

}  // namespace

std::unique_ptr<Solver> make_rival_solver(const Rules& rules, FixedPlay play) {
    return std::make_unique<RivalSolver>(rules, std::move(play));
}

}  // namespace blackjack
