#include "engine/analysis/fairness/luck_meter.hpp"

#include <algorithm>

#include "engine/analysis/fairness/chances.hpp"
#include "engine/analysis/odds/odds.hpp"
#include "engine/analysis/odds/position.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/rules/play_rules.hpp"

namespace blackjack {
namespace {

Table with_card(Table table, Event event, int points) {
    event.card = card_worth(points);
    apply(table, event);
    return table;
}

double per_unit(Money net, const Table& table) { return in_chips(net) / in_chips(table.stake); }

double net_against_a_natural(const Rules& rules, Table table) {
    const Card up = table.dealer[0];
    table.dealer = {up, card_worth(ace_points + ten_points - up.points())};
    while (const auto event = forced_event(rules, table)) apply(table, *event);
    return per_unit(table.net(), table);
}

/// Busts count alike.
std::size_t slot_of(Total finish) { return static_cast<std::size_t>(std::min(finish.value(), best_total + 1)); }

Total dealers_last_total(std::span<const Event> events) {
    Table table;
    for (const Event& event : events) apply(table, event);
    return table.dealer.total();
}

}  // namespace

std::vector<Trial> LuckMeter::trials(State state, std::span<const Event> events) {
    std::vector<Trial> found;
    bool has_peeked = false;
    for (const Event& event : events) {
        const bool about_insurance = event.kind == Kind::insure || event.kind == Kind::decline;
        if (state.table.hole_hidden && !about_insurance && !std::exchange(has_peeked, true))
            found.push_back(dealers_peek(state));

        const bool in_dealers_finish = has_peeked && event.seat == Seat::dealer;
        if (takes_card(event.kind) && !event.face_down && !in_dealers_finish) {
            found.push_back(face_up_card(state, event));
        } else if (event.kind == Kind::reveal && dealer_must_play(rules_, state.table)) {
            found.push_back(dealers_finish(state, dealers_last_total(events)));
        }
        apply(state, event);
    }
    return found;
}

Trial LuckMeter::face_up_card(const State& state, const Event& event) {
    const ByPoints chances = players_chances_of_next_card(state);
    ByPoints worths;
    for (const int points : all_points) {
        if (chances[points] <= 0) continue;
        const Table table = with_card(state.table, event, points);
        const Unseen unseen = state.unseen.after(points, table.hole_hidden);
        if (event.kind == Kind::deal && !table.is_split()) {
            worths[points] = worth_of_opening(table);
        } else if (rules_.opponent == Opponent::rival) {
            worths[points] = worth_of_table(table, unseen);
        } else {
            worths[points] = worth_of_hand(table, hand_index(table, event), unseen);
        }
    }
    return trial_of(chances, worths, *event.card);
}

Trial LuckMeter::dealers_peek(const State& state) {
    const Table& table = state.table;
    int naturals = 0;
    for (const int points : all_points) naturals += makes_natural(state, points) ? state.unseen.shoe[points] : 0;
    if (naturals == 0 || naturals == state.unseen.shoe.size()) return {};

    const double chance = static_cast<double>(naturals) / state.unseen.shoe.size();
    const double premium = table.insurance == Insurance::taken ? in_chips(insurance_net(one_chip, false)) : 0;
    return trial_of(std::array{chance, 1 - chance},
                    std::array{net_against_a_natural(rules_, table), worth_of_hand(table, 0, state.unseen) + premium},
                    makes_natural(state, table.dealer[1].points()) ? 0 : 1);
}

Trial LuckMeter::dealers_finish(const State& state, Total finish) {
    const Card up = state.table.dealer[0];
    auto& dealer = finishes_[static_cast<std::size_t>(up.points() - 1)];
    if (!dealer) dealer.emplace(rules_, Total{}.plus(up.points()));

    std::array<double, best_total + 2> chances{};
    std::array<double, best_total + 2> nets{};
    for (const auto& [total, chance] : dealer->finishes_without_natural(state.unseen)) {
        chances[slot_of(total)] = chance;
        for (const PlayerHand& hand : state.table.hands) {
            if (is_live(hand))
                nets[slot_of(total)] += in_chips(showdown(hand.cards.total(), total, stake_of(hand, one_chip)).net);
        }
    }
    return trial_of(chances, nets, slot_of(finish));
}

/// Off a full shoe: the exact worth of every deal from every shoe would take a fifth of a second a round.
double LuckMeter::worth_of_opening(const Table& table) {
    Unseen unseen{.shoe = CardCounts::of_decks(rules_.decks)};
    int key = 0;
    for (const Hand& hand : {table.hands[0].cards, table.dealer}) {
        for (const Card card : hand) {
            key = key * (ten_points + 1) + card.points();
            unseen.shoe.remove(card.points());
        }
    }
    if (const auto known = openings_.find(key); known != openings_.end()) return known->second;

    const auto next = forced_event(rules_, table);
    if (!next || next->face_down)
        return openings_[key] = solver_.dealt_value(view_of_hands(rules_, table.hands[0].cards, table.dealer, unseen));
    return openings_[key] = average_over_draws(unseen, false, [&](int points, const Unseen&) {
               return worth_of_opening(with_card(table, *next, points));
           });
}

/// Against a rival, whose move may be due before the player's.
double LuckMeter::worth_of_table(Table table, const Unseen& unseen) {
    while (const auto next = forced_event(rules_, table)) {
        if (takes_card(next->kind)) {
            return average_over_draws(unseen, false, [&](int points, const Unseen& rest) {
                return worth_of_table(with_card(table, *next, points), rest);
            });
        }
        apply(table, *next);
    }
    if (!table.open) return per_unit(table.net(), table);
    return solver_.dealt_value({.rules = rules_, .hands = table.hands, .dealer = table.dealer, .unseen = unseen});
}

/// Against a dealer who has no natural. Splitting, which is slow to value, is left aside.
double LuckMeter::worth_of_hand(const Table& table, std::size_t index, const Unseen& unseen) {
    const PlayerHand& hand = table.hands[index];
    const double stake = in_chips(stake_of(hand, one_chip));
    if (hand.cards.total().bust()) return -stake;
    PlayerView view{.rules = rules_,
                    .hands = table.hands,
                    .active = index,
                    .dealer = table.dealer_showing(),
                    .legal = hand_actions(rules_, hand, table.hands.size()),
                    .unseen = unseen};
    view.legal.remove(Action::split);
    view.legal.add(Action::stand);
    const ActionValues values = solver_.values(view);
    return stake * values[values.best()];
}

}  // namespace blackjack
