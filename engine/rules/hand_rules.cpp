#include <blackjack/play_rules.hpp>

namespace blackjack {
namespace {

// Each `obstacle` gives the reason that an action is forbidden, or nothing if it is allowed.
constexpr std::string_view no_obstacle;

std::string_view obstacle_to_hit(const Rules& rules, const Hand& cards, std::size_t hands) {
    return takes_one_card(rules, cards, hands) ? "a split ace takes only one card" : no_obstacle;
}

std::string_view obstacle_to_double(const Rules& rules, const Hand& cards, std::size_t hands) {
    if (rules.doubling == Doubling::none) return "these rules have no doubling";
    if (cards.size() != 2) return "only a hand's first two cards may double";
    if (hands > 1 && !rules.double_after_split) return "these rules have no doubling after a split";
    const int total = cards.total().value();  // a soft total is at least 12
    if (rules.doubling == Doubling::nine_to_eleven && (total < 9 || total > 11)) return "only hard 9 to 11 may double";
    if (rules.doubling == Doubling::ten_to_eleven && (total < 10 || total > 11)) return "only hard 10 or 11 may double";
    return obstacle_to_hit(rules, cards, hands);
}

std::string_view obstacle_to_split(const Rules& rules, const Hand& cards, std::size_t hands) {
    if (rules.max_hands == 1) return "these rules have no splitting";
    if (!cards.is_pair()) return "only two cards of equal value may split";
    if (hands >= static_cast<std::size_t>(rules.max_hands)) return "these rules allow no more hands";
    return is_split_ace(cards, hands) && !rules.resplit_aces ? "aces may not be split again" : no_obstacle;
}

std::string_view obstacle_to_surrender(const Rules& rules, const Hand& cards, HandSetting setting) {
    if (!rules.surrender && rules.early_surrender == EarlySurrender::none) return "these rules have no surrender";
    if (!rules.surrender && !surrender_is_early(rules, setting.up))
        return "these rules have no surrender against an ace";
    return cards.size() != 2 || setting.hands > 1 ? "surrender is only the first action on an unsplit hand"
                                                  : no_obstacle;
}

}  // namespace

std::string_view obstacle(const Rules& rules, const Hand& cards, HandSetting setting, Action action) {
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
    return rules.insurance ? "insurance is offered only against an ace, before any other action"
                           : "these rules have no insurance";
}

ActionSet hand_actions(const Rules& rules, const PlayerHand& hand, HandSetting setting) {
    ActionSet actions;
    if (has_ended(rules, hand, setting)) return actions;
    for (const Action action : all_actions) {
        if (obstacle(rules, hand.cards, setting, action).empty()) actions.add(action);
    }
    return actions;
}

}  // namespace blackjack
