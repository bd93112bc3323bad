#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

// Each `obstacle` gives the reason that an action is forbidden, or nothing if it is allowed.
using enum Refusal::Code;
constexpr Obstacle no_obstacle;

Obstacle obstacle_to_hit(const Rules& rules, const Hand& cards, std::size_t hands) {
    return takes_one_card(rules, cards, hands) ? split_ace_takes_one_card : no_obstacle;
}

Obstacle obstacle_to_double(const Rules& rules, const Hand& cards, std::size_t hands) {
    if (rules.doubling == Doubling::none) return no_doubling;
    if (cards.size() != 2) return double_needs_two_cards;
    if (hands > 1 && !rules.double_after_split) return no_double_after_split;
    const Total total = cards.total();
    const bool is_in_range = total.value() >= rules.doubling.lowest && total.value() <= rules.doubling.highest;
    if (!is_in_range || (total.soft() && !rules.doubling.soft_too)) return total_may_not_double;
    return obstacle_to_hit(rules, cards, hands);
}

Obstacle obstacle_to_split(const Rules& rules, const Hand& cards, std::size_t hands) {
    if (rules.max_hands == 1) return no_splitting;
    if (!is_pair(rules, cards)) return rules.split_by == SplitBy::rank ? not_of_one_rank : not_a_pair;
    if (hands >= static_cast<std::size_t>(rules.max_hands)) return no_more_hands;
    return is_split_ace(cards, hands) && !rules.resplit_aces ? no_resplitting_aces : no_obstacle;
}

Obstacle obstacle_to_surrender(const Rules& rules, const Hand& cards, HandSetting setting) {
    if (!rules.surrender && rules.early_surrender == EarlySurrender::none) return no_surrender;
    if (!rules.surrender && !surrender_is_early(rules, setting.up)) return no_surrender_against_ace;
    return cards.size() != 2 || setting.hands > 1 ? surrender_too_late : no_obstacle;
}

}  // namespace

Obstacle obstacle(const Rules& rules, const Hand& cards, HandSetting setting, Action action) {
    const std::size_t hands = setting.hands;
    switch (action) {
    case Action::hit: return obstacle_to_hit(rules, cards, hands);
    case Action::stand: return no_obstacle;
    case Action::double_down: return obstacle_to_double(rules, cards, hands);
    case Action::split: return obstacle_to_split(rules, cards, hands);
    case Action::surrender: return obstacle_to_surrender(rules, cards, setting);
    case Action::insure:
    case Action::decline: break;
    }
    return rules.insurance ? insurance_not_offered : no_insurance;
}

ActionSet hand_actions(const Rules& rules, const PlayerHand& hand, HandSetting setting) {
    ActionSet actions;
    if (has_ended(rules, hand, setting)) return actions;
    for (const Action action : all_actions) {
        if (!obstacle(rules, hand.cards, setting, action)) actions.add(action);
    }
    return actions;
}

}  // namespace blackjack
