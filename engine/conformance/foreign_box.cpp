#include "engine/conformance/foreign_box.hpp"
#include <algorithm>
#include <blackjack/game.hpp>
#include <blackjack/rules.hpp>
#include <cmath>
#include <fmt/format.h>
#include <blackjack/narration.hpp>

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

namespace {

constexpr double rounding = 0.00501;  // amounts may be written to the nearest hundredth

std::string rule_behind(const Rules& rules, const Settlement& result) {
    switch (result.reason) {
    case Reason::natural:
        if (result.outcome == Outcome::win) return key_text(rules, "natural_pays");
        return "a natural beats every other hand";
    case Reason::player_bust:
    case Reason::dealer_bust: return "a bust loses";
    case Reason::both_bust: return "two busts push";
    case Reason::surrender: return "a surrender loses half";
    case Reason::charlie: return key_text(rules, "charlie");
    case Reason::insurance:
    case Reason::totals: break;
    }
    return "the higher total wins";
}

class ResultCheck {
public:
    ResultCheck(const Rules& rules, const Table& table, const ForeignHand& record)
        : rules_(rules), table_(table), record_(record), box_(table.box(record.box)) {}

    std::optional<ForeignFault> of_outcomes() const {
        if (!fits_the_hands(record_.outcomes.size()))
            return ForeignFault{0, "there must be one outcome, or one for each hand", "each hand has one outcome"};
        for (std::size_t index = 0; index < record_.outcomes.size(); ++index) {
            const ClaimedResult& claimed = record_.outcomes[index];
            const bool is_of_hand = record_.outcomes.size() == box_.hands.size();
            const Outcome due = is_of_hand ? box_.hands[index].result->outcome : outcome_of(box_.net());
            if (claimed.outcome != due) {
                return ForeignFault{0,
                                    fmt::format("wrong outcome: recorded {}, expected {} ({})", name(claimed.outcome),
                                                name(due), is_of_hand ? showdown_text(index) : "over all hands"),
                                    is_of_hand ? rule_behind(rules_, *box_.hands[index].result) : each_hand_counts};
            }
            if (auto fault = claimed.reason ? of_reason(*claimed.reason, index, is_of_hand) : std::nullopt)
                return fault;
        }
        return std::nullopt;
    }

    std::optional<ForeignFault> of_reasons() const {
        if (!fits_the_hands(record_.reasons.size()))
            return ForeignFault{0, "there must be one reason, or one for each hand", "each hand has one outcome"};
        for (std::size_t index = 0; index < record_.reasons.size(); ++index) {
            if (auto fault = of_reason(record_.reasons[index], index, record_.reasons.size() == box_.hands.size()))
                return fault;
        }
        return std::nullopt;
    }

    std::optional<ForeignFault> of_money() const {
        if (record_.stake && *record_.stake <= 0)
            return ForeignFault{0, fmt::format("the stake cannot be {:.12g}", *record_.stake),
                                "a stake is more than nothing"};
        if (!record_.net) return std::nullopt;
        const double due = in_chips(box_.net()) * record_.stake.value_or(1);
        const bool has_its_sign = (*record_.net > 0) == (due > 0) && (*record_.net < 0) == (due < 0);
        if (record_.stake ? std::abs(*record_.net - due) < rounding : has_its_sign) return std::nullopt;
        const std::string why =
            box_.is_split() ? "over all hands" : showdown_text(0) + (box_.hands[0].doubled ? ", doubled" : "");
        const std::string message =
            record_.stake ? fmt::format("wrong payout: recorded {:.12g}, expected {:.12g}", *record_.net, due)
                          : fmt::format("wrong outcome: recorded {:.12g}, expected {}", *record_.net,
                                        name(outcome_of(box_.net())));
        return ForeignFault{0, fmt::format("{} ({}{})", message, why, box_.insurance_result ? ", insured" : ""),
                            rule_behind_net()};
    }

private:
    static constexpr const char* each_hand_counts = "each split hand has a stake of its own";

    bool fits_the_hands(std::size_t claims) const { return claims <= 1 || claims == box_.hands.size(); }

    std::string showdown_text(std::size_t index) const {
        return fmt::format("{} against {}", player_standing_text(rules_, box_.hands[index].cards, box_.is_split()),
                           record_.dealer.size() < 2 ? "any hand" : standing_text(rules_, table_.dealer));
    }

    std::optional<ForeignFault> of_reason(Reason claimed, std::size_t index, bool is_of_hand) const {
        const auto has_it = [&](const PlayerHand& hand) { return hand.result->reason == claimed; };
        if (is_of_hand ? has_it(box_.hands[index]) : std::ranges::any_of(box_.hands, has_it)) return std::nullopt;
        const Settlement& due = *box_.hands[index].result;
        return ForeignFault{0,
                            fmt::format("wrong reason: recorded {}, expected {} ({})", name(claimed), name(due.reason),
                                        showdown_text(index)),
                            rule_behind(rules_, due)};
    }

    std::string rule_behind_net() const {
        if (box_.insurance_result) return "insurance costs half the stake and pays 2:1";
        if (box_.is_split()) return each_hand_counts;
        if (box_.hands[0].doubled) return "a double is for twice the stake";
        const Settlement& result = *box_.hands[0].result;
        return result.reason == Reason::totals && result.outcome == Outcome::win ? "a win pays 1:1"
                                                                                 : rule_behind(rules_, result);
    }

    const Rules& rules_;
    const Table& table_;
    const ForeignHand& record_;
    BoxView box_;
};

}  // namespace

std::vector<ForeignFault> faults_of_result(const Rules& rules, const Table& table, const ForeignHand& record) {
    const ResultCheck check(rules, table, record);
    const auto of_outcomes = check.of_outcomes();
    std::vector<ForeignFault> faults;
    // A wrong outcome has a wrong reason as a matter of course.
    for (const auto& fault : {of_outcomes, of_outcomes ? std::nullopt : check.of_reasons(), check.of_money()}) {
        if (fault) faults.push_back(*fault);
    }
    return faults;
}

}  // namespace blackjack
