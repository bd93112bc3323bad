// Judges a policy, by walking every decision that it meets.
#include <algorithm>
#include <map>
#include <set>

#include <blackjack/learning.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/odds/hand_tree.hpp"
#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

constexpr double rarest_followed = 1e-9;

/// It is given a decision, and how many times that follows on average.
using Visit = std::function<void(const PlayerView&, double times)>;

void visit_if_open(PlayerView view, double times, const Visit& visit) {
    if (view.dealer.total().bust() || is_natural(view.rules, view.hand(), view.hands.size() > 1)) return;
    view.legal = hand_actions(view.rules, view.hands[0], {view.hands.size(), view.dealer[0]});
    if (!view.legal.empty()) visit(view, times);
}

void visit_after_a_card(const PlayerView& view, double times, const Visit& visit) {
    const bool hole_hidden = view.rules.opponent == Opponent::dealer && view.rules.hole_card;
    for_each_draw(view.unseen, hole_hidden, [&](int points, double chance, const Unseen& rest) {
        const auto visit_with = [&](Card card, double share) {
            PlayerView next = view;
            next.hands[0].cards.add(card);
            next.unseen = rest;
            if (share > 0) visit(next, times * chance * share);
        };
        const Card first = view.hand()[0];
        if (view.hand().size() > 1 || points != first.points()) return visit_with(card_worth(points), 1);
        const double pairs = share_that_pairs(view.rules, view.unseen, first);
        visit_with(first, pairs);
        visit_with({first.rank() == Rank::ten ? Rank::king : Rank::ten, Suit::spades}, 1 - pairs);
    });
}

void visit_after_rivals_card(const PlayerView& view, double times, const Visit& visit) {
    for_each_draw(view.unseen, false, [&](int points, double chance, const Unseen& rest) {
        PlayerView next = view;
        next.dealer.add(card_worth(points));
        next.unseen = rest;
        visit_if_open(next, times * chance, visit);
    });
}

/// The hand in play is kept first. Those of a split that have yet to be played hold one card.
std::ptrdiff_t hands_waiting(const PlayerView& view) {
    return std::ranges::count(view.hands, 1U, [](const PlayerHand& hand) { return hand.cards.size(); });
}

void visit_next_hand(PlayerView view, double times, const Visit& visit);

void visit_after_second_card(const PlayerView& view, double times, const Visit& visit) {
    visit_after_a_card(view, times, [&](const PlayerView& dealt, double often) {
        const bool is_over = has_ended(dealt.rules, dealt.hands[0], {dealt.hands.size(), dealt.dealer[0]});
        (is_over ? visit_next_hand : visit_if_open)(dealt, often, visit);
    });
}

/// From a hand of two cards. It is as if that one's second card went back into the shoe, which keeps the walk short.
void visit_next_hand(PlayerView view, double times, const Visit& visit) {
    const auto waiting = static_cast<std::size_t>(hands_waiting(view));
    if (waiting == 0) return;
    view.unseen.shoe.add(view.hand()[1].points());
    view.hands[0] = std::exchange(view.hands[waiting], {});
    visit_after_second_card(view, times, visit);
}

/// The decisions that can come next.
void for_each_sequel(PlayerView view, Action action, double times, const Visit& visit) {
    const Visit if_open = [&](const PlayerView& next, double often) { visit_if_open(next, often, visit); };
    const Visit after_rival = [&](const PlayerView& next, double often) {
        visit_after_rivals_card(next, often, visit);
    };
    const bool rival_draws = view.rules.opponent == Opponent::rival && opponent_draws(view.rules, view.dealer.total());
    if (action == Action::insure || action == Action::decline) if_open(view, times);
    if (action == Action::stand && rival_draws) after_rival(view, times);
    if (action == Action::hit) visit_after_a_card(view, times, rival_draws ? after_rival : if_open);
    if (action == Action::split) {
        view.hands.insert(1, {.cards = {view.hand()[1]}});
        view.hands[0].cards = {view.hand()[0]};
        visit_after_second_card(view, times, visit);
    } else if (view.hand().size() == 2) {
        visit_next_hand(view, times, visit);
    }
}

PlayerView with_insurance_on_offer(PlayerView dealt) {
    dealt.legal = {Action::insure, Action::decline};
    return dealt;
}

void for_each_first_decision(const Rules& rules, const Visit& visit) {
    for_each_deal(rules, shoe_without(rules, {}), [&](const PlayerView& dealt, double chance) {
        if (!offers_insurance(rules, dealt.dealer[0])) return visit_if_open(dealt, chance, visit);
        visit(with_insurance_on_offer(dealt), chance);
    });
}

/// Equal for decisions after which the same ones can come.
using Course = std::tuple<std::uint32_t, std::size_t, std::ptrdiff_t, bool, bool>;

Course course_of(const PlayerView& view) {
    return {Observation::of(view).key(), view.hands.size(), view.hand().size() == 2 ? hands_waiting(view) : 0,
            is_split_ace(view.hand(), view.hands.size()), is_pair(view.rules, view.hand())};
}

/// One for each observation, by its key: the first that is found, which has few cards.
std::map<std::uint32_t, PlayerView> example_decisions(const Rules& rules) {
    std::map<std::uint32_t, PlayerView> examples;
    std::set<Course> found;
    std::deque<PlayerView> waiting;
    const Visit note = [&](const PlayerView& view, double /*times*/) {
        if (found.insert(course_of(view)).second) waiting.push_back(view);
    };
    for_each_first_decision(rules, note);
    for (; !waiting.empty(); waiting.pop_front()) {
        PlayerView view = waiting.front();
        view.unseen = full_shoe_without(rules, view.hand(), view.dealer);
        examples.try_emplace(Observation::of(view).key(), view);
        view.unseen = shoe_without(rules, {});  // other hands of this kind may have left the card that this one has not
        for (const Action action : to_list(view.legal)) for_each_sequel(view, action, 1, note);
    }
    return examples;
}

/// A dealer who has looked and found a natural lets no hand be played.
double chance_of_being_played(const PlayerView& view) {
    const bool has_looked = dealer_looks(view.rules, view.dealer[0]) && !view.legal.contains(Action::decline);
    if (!has_looked || view.rules.opponent == Opponent::rival) return 1;
    return average_over_draws(view.unseen, false, [&](int points, const Unseen& /*rest*/) {
        return is_natural(view.rules, view.dealer.plus(card_worth(points)), false) ? 0 : 1;
    });
}

/// Hands that leave the same cards unseen are visited as one, as far as they wait at the same time.
void for_each_decision_met(const Rules& rules, const FixedPlay& policy, const Visit& visit) {
    std::map<std::tuple<int, bool, UnseenKey, Course>, std::pair<PlayerView, double>> waiting;
    const Visit note = [&](const PlayerView& view, double times) {
        const std::tuple key(-view.unseen.shoe.size(), !view.legal.contains(Action::decline), key_of(view.unseen),
                             course_of(view));
        waiting.try_emplace(key, view, 0).first->second.second += times;
    };
    for_each_first_decision(rules, note);
    while (!waiting.empty()) {
        const auto [view, times] = std::move(waiting.extract(waiting.begin()).mapped());
        const double times_played = times * chance_of_being_played(view);
        if (times_played < rarest_followed) continue;
        visit(view, times_played);
        for_each_sequel(view, policy(Observation::of(view)), times, note);
    }
}

}  // namespace

std::vector<Observation> all_observations(const Rules& rules) {
    std::vector<Observation> all;
    for (const auto& [key, view] : example_decisions(rules)) all.push_back(Observation::of(view));
    return all;
}

double policy_value(const Rules& rules, const Unseen& shoe, const FixedPlay& policy, const Watch& watch) {
    const auto solver = make_solver(rules, policy);
    const auto value_of = [&](const PlayerView& dealt) {
        if (!offers_insurance(rules, dealt.dealer[0])) return solver->dealt_value(dealt);
        const PlayerView offer = with_insurance_on_offer(dealt);
        const ActionValues values = solver->values(offer);
        return values[policy ? policy(Observation::of(offer)) : values.best()];
    };
    double value = 0;
    for_each_deal(
        rules, shoe, [&](const PlayerView& dealt, double chance) { value += chance * value_of(dealt); }, watch);
    return value;
}

std::vector<StateRegret> regrets_of(const Rules& rules, const FixedPlay& policy, const Watch& watch) {
    const auto solver = make_solver(rules);
    std::map<std::uint32_t, StateRegret> met;
    for_each_decision_met(rules, policy, [&](const PlayerView& view, double times) {
        watch.check();
        StateRegret& state = met[Observation::of(view).key()];
        state.visits += times;
        const ActionValues values = solver->values(view);
        for (const Action action : to_list(view.legal))  // a running mean
            state.values.set(action,
                             state.values[action] + (values[action] - state.values[action]) * times / state.visits);
    });

    std::vector<StateRegret> states;
    const auto examples = example_decisions(rules);
    for (const auto& [key, view] : examples) {
        watch.report("weighing each decision", states.size(), examples.size());
        StateRegret& state =
            states.emplace_back(met.contains(key) ? met[key] : StateRegret{.values = solver->values(view)});
        state.seen = Observation::of(view);
        state.chosen = policy(state.seen);
    }
    return states;
}

}  // namespace blackjack
