// Exact odds: computed for the cards seen, never sampled or looked up.
#pragma once

#include <blackjack/player_view.hpp>
#include <blackjack/work.hpp>

namespace blackjack {

/// The expected net of each legal action, per chip staked, with best play afterwards.
class ActionValues {
public:
    void set(Action action, double value) {
        values_[static_cast<std::size_t>(action)] = value;
        actions_.add(action);
    }

    ActionSet actions() const { return actions_; }
    double operator[](Action action) const { return values_[static_cast<std::size_t>(action)]; }

    /// Of equally good actions the first, except that a tie declines insurance.
    Action best() const {
        std::optional<Action> found;
        for (const Action action : all_actions) {
            if (!actions_.contains(action)) continue;
            const double margin = action == Action::decline ? -tie : tie;
            if (!found || (*this)[action] > (*this)[*found] + margin) found = action;
        }
        return found.value_or(Action::stand);
    }

    /// How much less an action is worth than another, or than the best: exactly 0 unless it is worth less.
    double shortfall(Action action, Action other) const {
        const double gap = (*this)[other] - (*this)[action];
        return gap > tie ? gap : 0;
    }
    double shortfall(Action action) const { return shortfall(action, best()); }

private:
    static constexpr double tie = 1e-12;  // rounding error, far below any real difference
    std::array<double, all_actions.size()> values_{};
    ActionSet actions_;
};

/// All that a player goes by who sees only totals. That of a hand which may split tells its pair.
struct Observation {
    Total hand{};
    Total opponent{};  ///< Face up.
    ActionSet legal{};
    int cards = 0;  ///< In the hand, where there are Charlies; otherwise 0.

    static constexpr Observation of(const Rules& rules, const Hand& hand, Total opponent, ActionSet legal) {
        return {hand.total(), opponent, legal, rules.charlie > 0 ? static_cast<int>(hand.size()) : 0};
    }
    static Observation of(const PlayerView& view) {
        return of(view.rules, view.hand(), view.dealer.total(), view.legal);
    }

    /// Different for each.
    constexpr std::uint32_t key() const {
        const auto number = [](Total total) {
            return static_cast<unsigned>(2 * total.value() + (total.soft() ? 1 : 0));
        };
        return number(hand) << 20U | number(opponent) << 12U | static_cast<unsigned>(cards) << 7U | legal.bits();
    }
};

/// A way to play that goes by nothing else. It gives a legal action.
using FixedPlay = std::function<Action(const Observation&)>;

/// Exact values for one set of rules. It remembers positions, so related questions are cheap; one thread at a time.
class Solver {
public:
    virtual ~Solver() = default;

    /// The value of each action in `view.legal`. Past the insurance offer, a dealer who looks is known to have no
    /// natural.
    virtual ActionValues values(const PlayerView& view) = 0;

    /// The value of a round just dealt, before a dealer looks for a natural, without insurance.
    virtual double dealt_value(const PlayerView& view) = 0;

    /// Call between rounds: it frees what is remembered, once that has grown past being useful.
    virtual void trim() = 0;
};

/// Its values are for the best play afterwards, unless a way to play is given.
std::unique_ptr<Solver> make_solver(const Rules& rules, FixedPlay play = nullptr);

/// Whether a solver can take this view. One folded from a damaged record may hold hands that no round can.
bool is_solvable(const PlayerView& view);

/// The decision that a player holding `player` would face against `opponent`'s face-up cards.
/// Where the hand has ended by rule, the only action is to stand.
PlayerView view_of_hands(const Rules& rules, const Hand& player, const Hand& opponent, const Unseen& unseen);

/// `view_of_hands` for cards named by a person, with `seen` gone from the shoe in earlier rounds.
/// Throws Error if no round can reach that position.
PlayerView view_of_named_cards(const Rules& rules, std::span<const CardPattern> player,
                               std::span<const CardPattern> opponent, std::span<const CardPattern> seen);

/// What is left once these cards have gone in earlier rounds. Throws Error if the shoe has too few.
Unseen shoe_without(const Rules& rules, std::span<const CardPattern> seen);

/// What is left in the first round off a new shoe.
Unseen full_shoe_without(const Rules& rules, const Hand& player, const Hand& opponent);

/// Visits every deal off this shoe, up to the order of each hand's cards, with its chance.
void for_each_deal(const Rules& rules, const Unseen& shoe,
                   const std::function<void(const PlayerView&, double chance)>& visit, const Watch& watch = {});

/// The value of a round off this shoe, per chip staked, with no insurance.
double round_value(const Rules& rules, const Unseen& shoe, FixedPlay play = nullptr, const Watch& watch = {});
/// The same from a solver that is to be asked again.
double round_value(const Rules& rules, const Unseen& shoe, Solver& solver, const Watch& watch = {});
/// Off a full shoe, with best play.
inline double round_value(const Rules& rules) { return round_value(rules, shoe_without(rules, {})); }

}  // namespace blackjack
