#include "engine/conformance/foreign_box.hpp"

#include <cmath>
#include <cstdlib>

#include <blackjack/play_rules.hpp>

namespace blackjack {

namespace {

using Code = ForeignFault::Code;

/// The hand that a claim is about; nothing where there is one claim for several.
std::optional<std::size_t> hand_of_claim(const TableBox& box, std::size_t index, std::size_t claims) {
    return claims == box.hands.size() ? std::optional(index) : std::nullopt;
}

/// A hand that ends by itself on 21 or a natural has stood, as people tell it.
bool has_taken(const TableBox& box, Action action) {
    const auto any_hand = [&](auto is_so) { return std::ranges::any_of(box.hands, is_so); };
    switch (action) {
    case Action::hit: return any_hand([](const PlayerHand& hand) { return hand.has_hit(); });
    case Action::stand:
        return any_hand([](const PlayerHand& hand) { return !hand.cards.total().bust() && !hand.surrendered; });
    case Action::double_down: return any_hand(&PlayerHand::doubled);
    case Action::split: return box.is_split();
    case Action::surrender: return any_hand(&PlayerHand::surrendered);
    case Action::insure: return box.insurance == Insurance::taken;
    case Action::decline: break;
    }
    return box.insurance == Insurance::declined;
}

std::optional<ForeignFault> fault_of_reason(const TableBox& box, Reason claimed, std::optional<std::size_t> hand) {
    const auto has_it = [&](const PlayerHand& each) { return each.result->reason == claimed; };
    if (hand ? has_it(box.hands[*hand]) : std::ranges::any_of(box.hands, has_it)) return std::nullopt;
    return ForeignFault{.code = Code::wrong_reason, .hand = hand, .reason = claimed};
}

std::optional<ForeignFault> fault_of_outcomes(const TableBox& box, const ForeignHand& record) {
    const std::size_t claims = record.outcomes.size();
    if (claims > 1 && claims != box.hands.size()) return ForeignFault{Code::outcome_count};
    for (std::size_t index = 0; const ClaimedResult& claimed : record.outcomes) {
        const auto hand = hand_of_claim(box, index++, claims);
        if (!claimed.allows(hand ? box.hands[*hand].result->outcome : outcome_of(box.net())))
            return ForeignFault{.code = Code::wrong_outcome, .hand = hand};
        if (auto fault = claimed.reason ? fault_of_reason(box, *claimed.reason, hand) : std::nullopt) return fault;
    }
    return std::nullopt;
}

std::optional<ForeignFault> fault_of_reasons(const TableBox& box, const ForeignHand& record) {
    const std::size_t claims = record.reasons.size();
    if (claims > 1 && claims != box.hands.size()) return ForeignFault{Code::reason_count};
    for (std::size_t index = 0; const Reason claimed : record.reasons) {
        if (auto fault = fault_of_reason(box, claimed, hand_of_claim(box, index++, claims))) return fault;
    }
    return std::nullopt;
}

std::optional<ForeignFault> fault_of_money(const TableBox& box, const ForeignHand& record, Payouts payouts) {
    constexpr double rounding = 0.00501;  // amounts may be written to the nearest hundredth
    if (record.stake && *record.stake <= 0) return ForeignFault{Code::bad_stake};
    if (!record.net) return std::nullopt;
    const double due = in_chips(box.net()) * record.stake.value_or(1);
    const bool has_its_sign = (*record.net > 0) == (due > 0) && (*record.net < 0) == (due < 0);
    if (record.stake ? std::abs(*record.net - due) < rounding : has_its_sign) return std::nullopt;
    if (record.stake && payouts == Payouts::whole_chips && is_rounded_net(box, *record.stake, *record.net))
        return std::nullopt;
    return ForeignFault{record.stake ? Code::wrong_payout : Code::wrong_sign};
}

}  // namespace

bool is_rounded_net(const TableBox& box, double stake, double net) {
    constexpr double hair = 1e-6;  // 6:5 of 5 chips is 6, whatever the last bit says
    std::vector<double> sums{0};
    const auto add = [&](Money amount, int times) {
        const double exact = in_chips(amount) * stake / in_chips(box.stake);
        for (const double sum : std::exchange(sums, {})) {
            for (const double paid : {exact, std::floor(exact + hair), std::ceil(exact - hair)})
                sums.push_back(sum + times * paid);
        }
    };
    for (const PlayerHand& hand : box.hands) add(hand.result->net, 1);
    // It is the bet on insurance that is rounded, and a win pays twice that.
    if (const auto& result = box.insurance_result) {
        const int times = result->outcome == Outcome::win ? 2 : 1;
        add(result->net / times, times);
    }
    return std::ranges::any_of(sums, [&](double sum) { return std::abs(sum - net) < hair; });
}

std::vector<Reading> readings_of(const ForeignHand& record) {
    using enum Reading::Stands;
    if (!record.actions.empty()) return {{as_chosen}, {on_ended_hands}, {after_doubles_too}};
    // Only these can show a double or an insurance that is not among the actions.
    if (!record.net && !record.one_action && record.reasons.empty() &&
        std::ranges::none_of(record.outcomes, [](const auto& each) { return each.reason.has_value(); }))
        return {{}};
    std::vector<Reading> readings;
    for (const bool insures : {false, true}) {
        for (unsigned hands = 0; hands < 1U << std::min<std::size_t>(record.player.size(), most_hands); ++hands)
            readings.push_back({as_chosen, hands, insures});
    }
    for (const bool insures : {true, false}) readings.push_back({as_chosen, 0, insures, true});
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
    if (index >= record_.player.size()) throw BrokenRule({Code::hands_not_apart});
    if (held >= record_.player[index].size()) throw BrokenRule({Code::too_few_cards});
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
    const bool was_beaten = dealer_looks(rules_, table_.dealer[0]) && is_natural(rules_, table_.dealer, false) &&
                            !has_natural(rules_, box());
    const bool is_bust =
        std::ranges::all_of(box().hands, [](const PlayerHand& hand) { return hand.cards.total().bust(); });
    const bool only_stood = std::ranges::all_of(
        actions_left, [](Action action) { return action == Action::stand || action == Action::decline; });
    const bool is_harmless = was_beaten || (!drew_on_a_live_hand && (only_stood || is_bust));
    return ForeignFault{was_beaten || has_natural(rules_, box()) ? Code::play_after_natural : Code::play_after_hand,
                        is_harmless};
}

std::vector<ForeignFault> faults_of_result(const Table& table, const ForeignHand& record, Payouts payouts) {
    const TableBox& box = table.box(record.box);
    const auto of_outcomes = fault_of_outcomes(box, record);
    std::vector<ForeignFault> faults;
    if (record.one_action && !has_taken(box, *record.one_action)) faults.push_back({Code::action_not_taken});
    // A wrong outcome has a wrong reason as a matter of course.
    for (const auto& fault : {of_outcomes, of_outcomes ? std::nullopt : fault_of_reasons(box, record),
                              fault_of_money(box, record, payouts)}) {
        if (fault) faults.push_back(*fault);
    }
    return faults;
}

}  // namespace blackjack
