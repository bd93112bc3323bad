#include "engine/statistics/evidence.hpp"

#include <algorithm>
#include <utility>

#include "engine/analysis/fairness/chances.hpp"
#include "engine/analysis/grading/scorecard.hpp"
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

std::optional<double> Figures::accuracy() const { return accuracy_of(decisions, mistake_count); }

Evidence& Evidence::operator+=(const Evidence& other) {
    figures += other.figures;
    luck += other.luck;
    cards += other.cards;
    hole_card += other.hole_card;
    next_card += other.next_card;
    return *this;
}

Examiner::Examiner(const Rules& rules, Yardstick yardstick)
    : rules_(rules), grader_(std::move(yardstick)), luck_meter_(rules, grader_.solver_for(rules)), rough_odds_(rules) {}

void Examiner::add_round(const State& before, std::span<const Event> events, Evidence& evidence) {
    Table table;
    for (const Event& event : events) apply(table, event);
    const std::vector<Grade> grades = grader_.grades(before, events);
    const bool stacked = draws_a_stacked_card(before, events);
    evidence.figures += {.rounds = 1,
                         .stacked_rounds = stacked ? 1 : 0,
                         .staked = table.total_stake(),
                         .net = table.net(),
                         .luck = {},
                         .decisions = std::ssize(grades),
                         .mistake_count = std::ranges::count_if(grades, &Grade::is_mistake)};
    if (stacked) return;

    for (const Trial& trial : luck_meter_.trials(before, events)) evidence.luck.add(trial, table.total_stake());
    evidence.figures.luck = evidence.luck.chips();
    test_cards_and_choices(before, with_hole_card(events), evidence);
}

// Each hidden card is tried once, against all the choices that were made over it: several boxes may stand before the
// same next card.
void Examiner::test_cards_and_choices(State state, std::span<const Event> events, Evidence& evidence) {
    std::vector<PlayedChoice> over_peek;
    std::vector<PlayedChoice> over_hole_card;
    std::vector<PlayedChoice> over_next_card;
    const auto try_next_card = [&] {
        if (const auto card = state.shoe.next_card(); card && !over_next_card.empty())
            evidence.next_card.add(rough_odds_, over_next_card, chances_of_next_card(state), *card);
        over_next_card.clear();
    };

    for (const Event& event : events) {
        const bool about_insurance = event.kind == Kind::insure || event.kind == Kind::decline;
        if (!about_insurance && !over_peek.empty() && state.table.hole_hidden)
            evidence.hole_card.add(rough_odds_, std::exchange(over_peek, {}), chances_in(state.unseen.shoe),
                                   state.table.dealer[1]);
        if (const auto action = action_of(event)) {
            const PlayerView view = player_view(state);
            const PlayedChoice choice{view.hand().total(), view.dealer.total(), view.legal, *action};
            (about_insurance ? over_peek : over_hole_card).push_back(choice);
            if (!about_insurance) over_next_card.push_back(choice);
        }
        if (event.kind == Kind::reveal && !over_hole_card.empty())
            evidence.hole_card.add(rough_odds_, over_hole_card, players_chances_of_hole_card(state), *event.card);
        if (takes_card(event.kind)) {
            try_next_card();
            evidence.cards.add(state, event);
        }
        apply(state, event);
    }
    try_next_card();
}

}  // namespace blackjack
