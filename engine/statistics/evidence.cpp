#include "engine/statistics/evidence.hpp"

#include <cmath>
#include <tuple>

namespace blackjack {
namespace {

bool draws_a_stacked_card(const State& before, std::span<const Event> events) {
    const bool takes_new_shoe = starts_shoe(events.front());
    const ShoeNumber shoe = before.shoe.number + (takes_new_shoe ? 1 : 0);
    return shoe == 1 && before.shoe.dealt < before.setup->stacked.size();
}

/// Where cards are drawn by the move, there is one only if it is dealt.
std::optional<Card> next_card_of(const State& state, std::optional<Card> dealt) {
    return state.is_dealt(Dealt::by_move) ? dealt : state.shoe.next_card();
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
    const auto own_box = before.setup->own_box;
    const Money stake = table.total_stake(own_box);
    const std::vector<Grade> grades = grader_.grades(before, events, own_box);
    const bool stacked = draws_a_stacked_card(before, events);
    evidence.figures += {.rounds = 1,
                         .stacked_rounds = stacked ? 1 : 0,
                         .staked = stake,
                         .net = table.net(own_box),
                         .luck = {},
                         .decisions = std::ssize(grades),
                         .mistake_count = std::ranges::count_if(grades, &Grade::is_mistake)};
    if (stacked) return;

    const std::vector<Event> told = with_hole_card(events);
    if (stake != Money{}) {
        for (const Trial& trial : luck_meter_.trials(before, told)) evidence.luck.add(trial, stake);
    }
    evidence.figures.luck = evidence.luck.chips();
    test_cards_and_choices(before, told, evidence);
}

// Each hidden card is tried once, against all the choices that were made over it: several boxes may stand before the
// same next card.
void Examiner::test_cards_and_choices(State state, std::span<const Event> events, Evidence& evidence) {
    std::vector<PlayedChoice> over_peek;
    std::vector<PlayedChoice> over_hole_card;
    std::vector<PlayedChoice> over_next_card;
    const auto try_next_card = [&](std::optional<Card> dealt) {
        if (const auto card = next_card_of(state, dealt); card && !over_next_card.empty())
            evidence.next_card.add(rough_odds_, over_next_card, chances_of_next_card(state), *card);
        over_next_card.clear();
    };

    for (const Event& event : events) {
        const bool about_insurance = event.kind == Kind::insure || event.kind == Kind::decline;
        if (!about_insurance && !over_peek.empty() && state.table.hole_hidden)
            evidence.hole_card.add(rough_odds_, std::exchange(over_peek, {}), chances_in(state.unseen.shoe),
                                   state.table.dealer[1]);
        if (const auto action = action_of(event); action && state.setup->is_players(event.box.value_or(1))) {
            const PlayerView view = player_view(state);
            const PlayedChoice choice{view.hand().total(), view.dealer.total(), view.legal, *action};
            (about_insurance && (has_look(state) || !state.table.has_hole_card) ? over_peek : over_hole_card)
                .push_back(choice);
            if (!about_insurance) over_next_card.push_back(choice);
        }
        if (event.kind == Kind::reveal && !over_hole_card.empty())
            evidence.hole_card.add(rough_odds_, over_hole_card, players_chances_of_hole_card(state), *event.card);
        if (takes_card(event.kind)) {
            try_next_card(event.card);
            evidence.cards.add(state, event);
        }
        apply(state, event);
    }
    try_next_card(std::nullopt);
}

namespace {

// With fewer than these, even a blatant cheat may pass.
constexpr std::int64_t enough_rounds = 300;
constexpr std::int64_t enough_choices = 100;

constexpr double smallest_p = 1e-300;

/// Calls `use` with this test's part of each piece of evidence.
template <typename Use, typename... Pieces>
auto with_test(Test test, Use use, Pieces&... evidence) {
    switch (test) {
    case Test::luck: return use(evidence.luck...);
    case Test::cards: return use(evidence.cards...);
    case Test::hole_card: return use(evidence.hole_card...);
    case Test::next_card: break;
    }
    return use(evidence.next_card...);
}

Suspicion suspicion_of(const Evidence& evidence, Test test) {
    return with_test(test, [](const auto& part) { return part.suspicion(); }, evidence);
}

bool suffices(const Evidence& evidence, Test test) {
    if (test == Test::hole_card) return evidence.hole_card.telling_choices() >= enough_choices;
    if (test == Test::next_card) return evidence.next_card.telling_choices() >= enough_choices;
    return evidence.figures.rounds - evidence.figures.stacked_rounds >= enough_rounds;
}

std::size_t index_of(Test test) { return static_cast<std::size_t>(test); }

}  // namespace

// Bonferroni's correction. With several games, half of the allowance goes to them singly and half to them together.
double Inquiry::chance(const Evidence& evidence, Test test, std::int64_t tries) const {
    const auto shares = static_cast<double>(tries * std::ssize(all_tests) * (games_ > 1 ? 2 : 1));
    const double log_wealth = with_test(test, [](const auto& part) { return part.log_wealth(); }, evidence);
    return std::clamp(shares * std::exp(-log_wealth), smallest_p, 1.0);
}

void Inquiry::add_game(std::int64_t game, const Evidence& evidence, bool is_independent) {
    so_far_.figures += evidence.figures;
    if (is_independent) together_.figures += evidence.figures;
    for (const Test test : all_tests) {
        const double p = chance(evidence, test, games_);
        TestResult& result = so_far_.tests[index_of(test)];
        result.p = std::min(result.p, p);
        if (suffices(evidence, test)) some_game_suffices_[index_of(test)] = true;
        // A game with a finding of its own is kept from casting suspicion on the rest.
        if (p < false_alarm_rate) {
            so_far_.findings.push_back({test, p, game, suspicion_of(evidence, test)});
        } else if (is_independent) {
            with_test(test, [](auto& sum, const auto& part) { sum += part; }, together_, evidence);
        }
    }
}

Conclusion Inquiry::conclusion() const {
    Conclusion conclusion = so_far_;
    for (const Test test : all_tests) {
        const double p = games_ > 1 ? chance(together_, test, 1) : 1;
        if (p < false_alarm_rate) conclusion.findings.push_back({test, p, std::nullopt, suspicion_of(together_, test)});

        TestResult& result = conclusion.tests[index_of(test)];
        result.test = test;
        result.oddest = suspicion_of(together_, test);
        result.p = std::min(result.p, p);
        if (some_game_suffices_[index_of(test)] || suffices(together_, test)) result.answer = Answer::nothing_found;
        if (result.p < false_alarm_rate) result.answer = Answer::finding;
    }
    std::ranges::sort(conclusion.findings, {},
                      [](const Finding& each) { return std::tie(each.p, each.game, each.test); });
    return conclusion;
}

}  // namespace blackjack
