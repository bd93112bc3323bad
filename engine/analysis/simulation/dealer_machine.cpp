#include "engine/analysis/simulation/dealer_machine.hpp"

#include <utility>

#include "engine/odds/solvers.hpp"
#include "engine/rules/hand_rules.hpp"

namespace blackjack {
namespace {

constexpr int bust_total = best_total + 1;

class DealerExplorer {
public:
    DealerExplorer(const Rules& rules, Demand demand, MachineDraft<DealerStop>& draft)
        : rules_(rules), demand_(demand), draft_(draft) {}

    MachineState state_of(const Hand& hand) {
        const Total total = hand.total();
        if (is_natural(rules_, hand, false)) return draft_.stop({.natural_with = hand[0].points()});
        if (hand.size() == 1 && demand_ != Demand::nothing) return taking_card(hand);
        if (demand_ != Demand::whole_hand) return draft_.stop({});
        if (!opponent_draws(rules_, total)) return draft_.stop({.total = std::min(total.value(), bust_total)});

        const std::pair key(total.hard(), total.soft());
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        const MachineState state = taking_card(hand);
        return known_[key] = state;
    }

private:
    MachineState taking_card(const Hand& hand) {
        return draft_.taking_card([&](int points) {
            Hand longer = hand;
            longer.add(card_worth(points));
            return state_of(longer);
        });
    }

    const Rules& rules_;
    Demand demand_;
    MachineDraft<DealerStop>& draft_;
    std::map<std::pair<int, bool>, MachineState> known_;
};

}  // namespace

Hand DealerStop::example() const {
    if (is_natural()) return {card_worth(natural_with), card_worth(ace_points + ten_points - natural_with)};
    Hand hand{card_worth(ten_points), card_worth(2)};
    if (total > hand.total().value()) hand.add(card_worth(total - hand.total().value()));
    return hand;
}

MachineDraft<DealerStop> DealerMachine::draft(const Rules& rules) {
    MachineDraft<DealerStop> draft;
    for (const Demand demand : {Demand::nothing, Demand::second_card, Demand::whole_hand}) {
        DealerExplorer explorer(rules, demand, draft);
        for (std::size_t up = ace_points; up <= ten_points; ++up) {
            for (std::size_t hole = ace_points; hole <= ten_points; ++hole) {
                Hand dealt{card_worth(static_cast<int>(up))};
                if (rules.hole_card) dealt.add(card_worth(static_cast<int>(hole)));
                starts_[up][hole][static_cast<std::size_t>(demand)] = explorer.state_of(dealt);
            }
        }
    }
    return draft;
}

}  // namespace blackjack
