#include <cmath>
#include <cstdlib>

#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

#include "engine/statistics/tests.hpp"

namespace blackjack {

void Luck::add(const Trial& trial) {
    *this += {trial.surprise, trial.variance, {std::max(trial.surprise, 0.0), trial.average_gain}};
}

Luck& Luck::operator+=(const Luck& other) {
    amount += other.amount;
    variance += other.variance;
    gains += other.gains;
    return *this;
}

std::optional<double> Luck::in_deviations() const {
    constexpr double rounding_error = 1e-18;
    return variance > rounding_error ? std::optional(amount / std::sqrt(variance)) : std::nullopt;
}

void LuckTest::add(const Trial& per_unit, Money stake) {
    const Trial trial = per_unit.scaled(in_chips(stake));
    wager_.add(trial);
    chips_.add(trial);
    units_.add(per_unit);
}

LuckTest& LuckTest::operator+=(const LuckTest& other) {
    wager_ += other.wager_;
    chips_ += other.chips_;
    units_ += other.units_;
    return *this;
}

Suspicion LuckTest::suspicion() const {
    const auto distance = [](const Luck& luck) { return std::abs(luck.in_deviations().value_or(0)); };
    constexpr double convincing = 5;
    const bool stakes_blur_it = distance(chips_) < convincing && distance(units_) > convincing;
    const Luck& luck = stakes_blur_it ? units_ : chips_;
    const char* const unit = stakes_blur_it ? "stake" : "chip";
    return {fmt::format("{} result is {} {} than the rules and the choices would give, which is {:.1f} standard "
                        "deviations.",
                        stakes_blur_it ? "With every round weighed alike, the" : "The",
                        count_of(std::llround(std::abs(luck.amount)), unit), luck.amount > 0 ? "better" : "worse",
                        distance(luck)),
            fmt::format("What the cards gave and took, in {}s", unit),
            {{"gave", luck.gains}, {"took", {luck.gains.observed - luck.amount, luck.gains.expected}}}};
}

namespace {

Table with_card(Table table, Event event, int points) {
    event.card = card_worth(points);
    apply(table, event);
    return table;
}

double per_unit(Money amount, const Table& table) { return in_chips(amount) / in_chips(table.total_stake()); }

/// What the rules pay if the dealer ends on this hand, with the players' hands as they stand.
double net_against(const Rules& rules, Table table, const Hand& dealer) {
    table.dealer = dealer;
    table.hole_hidden = false;
    table.dealer_stood = true;
    while (const auto event = forced_event(rules, table)) apply(table, *event);
    return per_unit(table.net(), table);
}

Hand natural_from(Card up) { return {up, card_worth(ace_points + ten_points - up.points())}; }

Hand hand_from(Card up, Total finish) {
    Hand hand{up};
    while (hand.total().hard() < finish.value())
        hand.add(card_worth(std::min(finish.value() - hand.total().hard(), ten_points)));
    return hand;
}

/// Without a look, each card that a player draws changes the chance that insurance pays.
double worth_of_insurance(const Table& table, const Unseen& unseen) {
    const double pays = chances_in(unseen.shoe)[ten_points];
    double worth = 0;
    for (const TableBox& box : table.boxes) {
        if (box.insurance != Insurance::taken) continue;
        worth += pays * per_unit(insurance_net(box.stake, true), table) +
                 (1 - pays) * per_unit(insurance_net(box.stake, false), table);
    }
    return worth;
}

Money players_net(const Setup& setup, std::span<const Event> events) {
    Money net;
    for (const Event& event : events) {
        if (event.net && setup.is_players(event.box.value_or(1))) net += *event.net;
    }
    return net;
}

/// The other boxes still take cards, but nothing hangs on them.
void clear_others_stakes(State& state) {
    for (TableBox& box : state.table.boxes) {
        if (!state.setup->is_players(box.number)) box.stake = {};
    }
}

}  // namespace

std::vector<Trial> LuckMeter::trials(State state, std::span<const Event> events) {
    std::vector<Trial> found;
    bool has_peeked = false;
    for (const Event& event : events) {
        const Table& table = state.table;
        const bool about_insurance = event.kind == Kind::insure || event.kind == Kind::decline;
        if (table.hole_hidden && has_look(state) && !about_insurance && !std::exchange(has_peeked, true))
            found.push_back(dealers_peek(state));

        const bool is_dealers = event.seat == Seat::dealer && rules_.opponent == Opponent::dealer;
        if (is_dealers && !table.dealer.empty() && !event.face_down) {
            if (!has_look(state) || !is_natural(rules_, table.dealer, false))
                found.push_back(dealers_finish(state, players_net(*state.setup, events)));
            break;
        }
        if (takes_card(event.kind) && !event.face_down) found.push_back(face_up_card(state, event));
        apply(state, event);
        clear_others_stakes(state);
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
        if (event.kind == Kind::deal && !event.hand) {
            worths[points] = worth_of_deal(table);
        } else if (rules_.opponent == Opponent::rival) {
            worths[points] = worth_of_table(table, unseen);
        } else {
            worths[points] = worth_of_hand(table, box_of(table, event), hand_index(table, event), unseen);
            if (!has_look(state)) worths[points] += worth_of_insurance(table, unseen);
        }
    }
    return trial_of(chances, worths, *event.card);
}

Trial LuckMeter::dealers_peek(const State& state) {
    const Table& table = state.table;
    const double chance = chance_of_natural(state);
    if (chance <= 0 || chance >= 1) return {};

    double without_natural = 0;
    for (const TableBox& box : table.boxes) {
        without_natural += worth_of_hand(table, box, 0, state.unseen);
        if (box.insurance == Insurance::taken) without_natural += per_unit(insurance_net(box.stake, false), table);
    }
    return trial_of(std::array{chance, 1 - chance},
                    std::array{net_against(rules_, table, natural_from(table.dealer[0])), without_natural},
                    is_natural(rules_, table.dealer, false) ? 0 : 1);
}

/// All the dealer's further cards are one trial.
Trial LuckMeter::dealers_finish(const State& state, Money net) {
    const Table& table = state.table;
    const Card up = table.dealer[0];
    auto& dealer = finishes_[static_cast<std::size_t>(up.points() - 1)];
    if (!dealer) dealer.emplace(rules_, Total{}.plus(up.points()));

    // What came about goes first, with no chance of its own: it is among the rest too.
    std::vector<double> chances{0};
    std::vector<double> nets{per_unit(net, table)};
    const auto add = [&](double chance, const Hand& hand) {
        chances.push_back(chance);
        nets.push_back(net_against(rules_, table, hand));
    };
    const double natural = has_look(state) ? 0 : chance_of_natural(state);
    if (natural > 0) add(natural, natural_from(up));
    if (natural >= 1) return {};
    for (const auto& [total, chance] : dealer->finishes_without_natural(state.unseen))
        add((1 - natural) * chance, hand_from(up, total));
    return trial_of(chances, nets, 0);
}

double LuckMeter::worth_of_deal(const Table& table) {
    double worth = 0;
    for (const TableBox& box : table.boxes)
        worth += per_unit(box.stake, table) * worth_of_opening(box.hands[0].cards, table.dealer);
    return worth;
}

/// One box alone, off a full shoe: the exact worth of every deal from every shoe would take a fifth of a second a
/// round.
double LuckMeter::worth_of_opening(const Hand& hand, const Hand& dealer) {
    int key = 0;
    for (const Hand* each : {&hand, &dealer}) {
        for (const Card card : *each) key = key * (ten_points + 1) + card.points();
    }
    if (const auto known = openings_.find(key); known != openings_.end()) return known->second;

    const Unseen unseen = full_shoe_without(rules_, hand, dealer);
    Table table{.open = true, .boxes = {{.stake = one_chip}}, .dealer = dealer};
    table.boxes[0].hands.push_back({.cards = hand});
    const auto next = forced_event(rules_, table);
    const bool dealer_has_enough = dealer.size() == (rules_.opponent == Opponent::rival ? 2 : 1);
    if (hand.size() == 2 && dealer_has_enough)
        return openings_[key] = solver_.dealt_value(view_of_hands(rules_, hand, dealer, unseen));
    return openings_[key] = average_over_draws(unseen, false, [&](int points, const Unseen&) {
               const Table dealt = with_card(table, *next, points);
               return worth_of_opening(dealt.box(1).hands[0].cards, dealt.dealer);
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
    return solver_.dealt_value(
        {.rules = rules_, .hands = table.box(1).hands, .dealer = table.dealer, .unseen = unseen});
}

/// Against a dealer, who has no natural if there was a look. Splitting, which is slow to value, is left aside.
double LuckMeter::worth_of_hand(const Table& table, const TableBox& box, std::size_t index, const Unseen& unseen) {
    const PlayerHand& hand = box.hands[index];
    const double stake = per_unit(stake_of(hand, box.stake), table);
    if (hand.cards.total().bust()) return -stake;
    PlayerView view{.rules = rules_,
                    .hands = box.hands,
                    .active = index,
                    .dealer = table.dealer_showing(),
                    .legal = hand_actions(rules_, hand, {box.hands.size(), table.dealer[0]}),
                    .unseen = unseen};
    view.legal.remove(Action::split);
    view.legal.add(Action::stand);
    const ActionValues values = solver_.values(view);
    return stake * values[values.best()];
}

}  // namespace blackjack
