#include <blackjack/statistics.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace blackjack {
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
