#include "engine/analysis/statistics/evidence.hpp"

#include <algorithm>

#include "engine/analysis/fairness/chances.hpp"
#include "engine/analysis/odds/grade.hpp"
#include "engine/analysis/odds/odds.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"

namespace blackjack {
namespace {

bool draws_a_stacked_card(const State& before, std::span<const Event> events) {
    const bool takes_new_shoe = starts_shoe(events.front());
    const ShoeNumber shoe = before.shoe.number + (takes_new_shoe ? 1 : 0);
    return shoe == 1 && before.shoe.dealt < before.setup->stacked.size();
}

}  // namespace

Figures& Figures::operator+=(const Figures& other) {
    rounds += other.rounds;
    stacked_rounds += other.stacked_rounds;
    staked += other.staked;
    net += other.net;
    luck += other.luck;
    decisions += other.decisions;
    mistake_count += other.mistake_count;
    return *this;
}

std::optional<double> Figures::accuracy() const {
    if (decisions == 0) return std::nullopt;
    return 1 - static_cast<double>(mistake_count) / static_cast<double>(decisions);
}

Evidence& Evidence::operator+=(const Evidence& other) {
    figures += other.figures;
    luck += other.luck;
    cards += other.cards;
    hole_card += other.hole_card;
    next_card += other.next_card;
    return *this;
}

Examiner::Examiner(const Rules& rules)
    : rules_(rules), solver_(make_solver(rules)), luck_meter_(rules, *solver_), rough_odds_(rules) {}

void Examiner::add_round(const State& before, std::span<const Event> events, Evidence& evidence) {
    Table table;
    for (const Event& event : events) apply(table, event);
    const std::vector<Grade> grades = grade_round(*solver_, before, events);
    const bool stacked = draws_a_stacked_card(before, events);
    evidence.figures += {.rounds = 1,
                         .stacked_rounds = stacked ? 1 : 0,
                         .staked = table.stake,
                         .net = table.net(),
                         .luck = {},
                         .decisions = std::ssize(grades),
                         .mistake_count = std::ranges::count_if(grades, &Grade::is_mistake)};
    if (stacked) return;

    for (const Trial& trial : luck_meter_.trials(before, events)) evidence.luck.add(trial, table.stake);
    evidence.figures.luck = evidence.luck.chips();
    test_cards_and_choices(before, events, evidence);
}

void Examiner::test_cards_and_choices(State state, std::span<const Event> events, Evidence& evidence) {
    std::vector<PlayedChoice> plays;
    for (const Event& event : events) {
        const Table& table = state.table;
        if (const auto action = action_of(event)) {
            const PlayerView view = player_view(state);
            const std::array choice{PlayedChoice{view.hand().total(), view.dealer.total(), view.legal, *action}};
            if (view.legal.contains(Action::insure)) {
                evidence.hole_card.add(rough_odds_, choice, chances_in(state.unseen.shoe), table.dealer[1]);
            } else {
                plays.push_back(choice.front());
                if (!state.shoe.empty())
                    evidence.next_card.add(rough_odds_, choice, chances_of_next_card(state),
                                           (*state.shoe.order)[state.shoe.dealt]);
            }
        }
        if (event.kind == Kind::reveal && !plays.empty())
            evidence.hole_card.add(rough_odds_, plays, players_chances_of_hole_card(state), *event.card);
        if (takes_card(event.kind)) evidence.cards.add(state, event);
        apply(state, event);
    }
}

}  // namespace blackjack
