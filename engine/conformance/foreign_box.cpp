#include "engine/conformance/foreign_box.hpp"

#include <algorithm>

#include "engine/rules/evolve.hpp"
#include "engine/rules/keys.hpp"

namespace blackjack {

std::vector<Reading> readings_of(const ForeignHand& record) {
    using enum Reading::Stands;
    if (!record.actions.empty()) return {{as_chosen}, {on_ended_hands}, {after_doubles_too}};
    // Only the money can show a double or an insurance that is not recorded.
    if (!record.net && record.reasons.empty() &&
        std::ranges::none_of(record.outcomes, [](const auto& each) { return each.reason.has_value(); }))
        return {{}};
    std::vector<Reading> readings;
    for (const bool insures : {false, true}) {
        for (unsigned hands = 0; hands < 1U << std::min<std::size_t>(record.player.size(), most_hands); ++hands)
            readings.push_back({as_chosen, hands, insures});
        readings.push_back({as_chosen, 0, insures, true});
    }
    return readings;
}

Action ForeignBox::next_action(ActionSet legal) {
    const bool recorded = actions_used_ < record_.actions.size();
    if (legal.contains(Action::decline) && !(recorded && legal.contains(record_.actions[actions_used_]))) {
        return reading_.insures ? Action::insure : Action::decline;  // few programs record a refused insurance
    }
    if (recorded) return record_.actions[actions_used_++];
    return record_.actions.empty() ? inferred_action() : Action::stand;
}

Action ForeignBox::inferred_action() const {
    if (hands_missing()) return Action::split;
    const std::size_t index = whose_turn(rules_, table_).value_or(Turn{}).hand;
    const Hand& hand = box().hands[index].cards;
    const ActionSet legal = legal_actions(rules_, table_);
    if (!has_cards_to_come(index))
        return legal.contains(Action::surrender) && (reading_.surrenders || surrender_explains_it(hand))
                   ? Action::surrender
                   : Action::stand;
    if ((reading_.doubled_hands >> index & 1U) != 0 && legal.contains(Action::double_down)) return Action::double_down;
    // A bust ends a duel, so the player must have stood until the rival's last card.
    const bool busts = hand.total().plus(points(record_.player[index][hand.size()].rank)).bust();
    const bool waits = rules_.opponent == Opponent::rival && busts &&
                       record_.dealer.size() > table_.dealer.size() + 1 &&
                       opponent_draws(rules_, table_.dealer.total());
    return waits ? Action::stand : Action::hit;
}

/// A loss that standing does not explain, where the player could surrender and the dealer did not draw for this box.
bool ForeignBox::surrender_explains_it(const Hand& hand) const {
    if (record_.outcomes.size() != 1 || record_.outcomes[0].outcome != Outcome::lose) return false;
    Hand dealer;
    for (const CardPattern& card : record_.dealer) dealer.add(as_card(card));
    const bool is_finished = dealer.size() >= 2 && !opponent_draws(rules_, dealer.total());
    if (is_finished && showdown(hand.total(), dealer.total(), one_chip).outcome == Outcome::lose) return false;
    return dealer.size() <= 2 || table_.total_stake() > box().stake;
}

bool ForeignBox::has_cards_to_come(std::size_t hand) const {
    return box().hands[hand].cards.size() < record_.player[hand].size();
}

bool ForeignBox::splits_next() const {
    const auto rest = std::span(record_.actions).subspan(actions_used_);
    const auto next =
        std::ranges::find_if(rest, [](Action action) { return action != Action::insure && action != Action::decline; });
    return hands_missing() && (record_.actions.empty() || (next != rest.end() && *next == Action::split));
}

Card ForeignBox::next_card(const Event& event) const {
    const std::size_t index = hand_index(table_, event);
    const std::size_t held = box().hands[index].cards.size();
    // The card that made a pair is listed as the first of a later hand.
    if (held == 1 && splits_next()) return as_card(record_.player[box().hands.size()].front());
    if (index >= record_.player.size())
        throw BrokenRule("the player split, but the hands are not listed apart with '|'", "a split makes two hands");
    if (held >= record_.player[index].size())
        throw BrokenRule("the player has too few cards for this play",
                         "a hand starts with two cards, and each hit or double adds one");
    return as_card(record_.player[index][held]);
}

void ForeignBox::pass_needless_stand(const Event& event) {
    const PlayerHand& hand = hand_of(table_, event);
    const bool is_logged =
        reading_.stands >= (hand.doubled ? Reading::Stands::after_doubles_too : Reading::Stands::on_ended_hands);
    if (is_logged && actions_used_ < record_.actions.size() && record_.actions[actions_used_] == Action::stand &&
        !table_.dealer.empty() && has_ended(rules_, hand, {box().hands.size(), table_.dealer[0]})) {
        ++actions_used_;
        has_needless_stand_ = true;
    }
}

std::optional<ForeignFault> ForeignBox::fault_of_further_play() const {
    const auto actions_left = std::span(record_.actions).subspan(actions_used_);
    bool has_cards_left = hands_missing();
    bool drew_on_a_live_hand = hands_missing();
    for (std::size_t index = 0; index < box().hands.size(); ++index) {
        if (!has_cards_to_come(index)) continue;
        has_cards_left = true;
        drew_on_a_live_hand = drew_on_a_live_hand || !box().hands[index].cards.total().bust();
    }
    if (!has_cards_left && actions_left.empty() && !has_needless_stand_) return std::nullopt;

    // A program whose dealer does not look for a natural lets the player go on in vain.
    const bool was_beaten = rules_.hole_card && is_natural(rules_, table_.dealer, false) && !has_natural(rules_, box());
    const bool is_bust =
        std::ranges::all_of(box().hands, [](const PlayerHand& hand) { return hand.cards.total().bust(); });
    const bool only_stood = std::ranges::all_of(
        actions_left, [](Action action) { return action == Action::stand || action == Action::decline; });
    const bool is_harmless = was_beaten || (!drew_on_a_live_hand && (only_stood || is_bust));
    if (was_beaten || has_natural(rules_, box()))
        return ForeignFault{0, "play went on after a natural", natural_ends_the_round, is_harmless};
    return ForeignFault{0, "the player played on after the hand had ended", rule_that_ended_play(), is_harmless};
}

std::string ForeignBox::rule_that_ended_play() const {
    bool is_any_overdrawn = false;
    for (std::size_t index = 0; index < box().hands.size(); ++index) is_any_overdrawn |= has_cards_to_come(index);
    for (std::size_t index = 0; index < box().hands.size(); ++index) {
        const PlayerHand& hand = box().hands[index];
        if (is_any_overdrawn && !has_cards_to_come(index)) continue;
        if (hand.doubled) return "a double takes one card";
        if (hand.stood || hand.surrendered || hand.cards.total().bust()) continue;
        if (is_charlie(rules_, hand.cards)) return key_text(rules_, "charlie");
        return key_text(
            rules_, hand.cards.total().value() == best_total && rules_.stand_on_21 ? "stand_on_21" : "hit_split_aces");
    }
    return "a bust, a stand or a surrender ends the hand";
}

}  // namespace blackjack
