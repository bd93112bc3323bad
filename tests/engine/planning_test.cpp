#include <cmath>
#include <numeric>

#include <blackjack/files.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

PlanRequest hi_lo_under(const std::string& rules_text, BetTerms bets = {}) {
    const Rules rules = rules_of(rules_text);
    return {rules, count_systems().front().for_decks(rules.decks), bets};
}

BestPlan with_all_indices(PlanRequest request) {
    request.most_indices = 1000;
    return best_plan(request);
}

struct Figures {
    double win = 0;
    double variance = 0;

    double score() const { return 1e6 * win * win / variance; }
};

/// From the independent simulator's figures, with the counts that it leaves out taken as its nearest.
CountValues reference_values() {
    CountValues values;
    for (const std::string& line : lines_of(read_file(project_root / "tests/cases/hi-lo-by-count.csv"))) {
        const auto cells = split(line, ",");
        if (const auto count = parse_count(cells[0]))
            values[*count] = {*parse_decimal(cells[1]), *parse_decimal(cells[2]), 1.33};
    }
    return values;
}

Figures figures_of(const BetRamp& bets, CountValues values = reference_values()) {
    values[-8] = {0.0076, -0.049, 1.33};
    values[8] = {0.0038, 0.052, 1.33};
    Figures figures;
    for (const auto& [count, value] : values) {
        figures.win += value.share * in_chips(bets.at(count)) * value.edge;
        figures.variance += value.share * std::pow(in_chips(bets.at(count)), 2) * value.square;
    }
    return figures;
}

}  // namespace

TEST_CASE("Hi-Lo's indices are within one of the published ones") {
    const Plan published =
        *choose_strategy((project_root / "tests/cases/hi-lo.toml").string(), preset("casino")).plan();
    const BestPlan best = with_all_indices(hi_lo_under("casino"));
    CHECK(best.plan.insure_at == 3);
    REQUIRE(published.indices.size() == 17);
    for (const auto& [cell, index] : published.indices) {
        INFO(cell_label(Opponent::dealer, cell));
        const IndexPlay& found = best.plan.indices.at(cell);
        CHECK(std::abs(found.at - index.at) <= 1);
        CHECK(found.play == index.play);
        CHECK(found.below == index.below);
    }
    CHECK(best.plan.surrenders.empty());
    CHECK(advice_code(best.plan.indices.at({{ChartHand::Type::hard, 9}, {ChartHand::Type::hard, 3}}).below) == "H");
    CHECK_FALSE(best.indices[0].cell);
    CHECK(cell_label(Opponent::dealer, *best.indices[1].cell) == "hard 16 against 10");
    CHECK(std::ranges::is_sorted(best.indices, std::greater(), &RankedIndex::earns));

    const BestPlan usual = best_plan(hi_lo_under("casino"));
    REQUIRE(usual.indices.size() == 20);
    CHECK(usual.plan.indices.size() == 19);
    CHECK(std::ranges::equal(usual.indices, std::span(best.indices).first(20), {}, &RankedIndex::cell,
                             &RankedIndex::cell));
}

TEST_CASE("so are its surrenders, and a cell keeps its other index beside one") {
    const Plan plan = with_all_indices(hi_lo_under("casino surrender=true")).plan;
    const auto cell = [](int total, int up) {
        return ChartCell{{ChartHand::Type::hard, total}, ChartHand::of(Total{}.plus(up))};
    };
    for (const auto& [total, up, at] : {std::array{14, 10, 3}, {15, 10, 0}, {15, 9, 2}, {15, 1, 1}}) {
        CHECK(std::abs(plan.surrenders.at(cell(total, up)).at - at) <= 1);
        CHECK(advice_code(plan.surrenders.at(cell(total, up)).play) == "Rh");
    }
    CHECK(std::abs(plan.indices.at(cell(15, 10)).at - 4) <= 1);
}

TEST_CASE("what each count is worth is calculated as an independent simulator measured it") {
    const Rules rules = preset("casino");
    const CountValues calculated =
        count_values(rules, *choose_strategy((project_root / "tests/cases/hi-lo.toml").string(), rules).plan());
    for (const auto& [count, measured] : reference_values()) {
        INFO(count);
        CHECK_THAT(calculated.at(count).share, near(measured.share, 0.003 + 0.03 * measured.share));
        CHECK_THAT(calculated.at(count).edge, near(measured.edge, 0.0005 + std::abs(measured.edge) / 14));
    }
}

TEST_CASE("the indices earn on real shoes what they are said to earn") {
    const auto [rules_text, count] = GENERATE(std::pair("casino surrender=true hit_soft_17=true", "ko"),
                                              std::pair("european", "halves"), std::pair("casino decks=1", "zen"));
    const Rules rules = rules_of(rules_text);
    const CountSystem& system = *count_system_named(count);
    INFO(rules_text << " with " << count);
    const BestPlan best = best_plan({rules, system.as_usually_played(rules.decks), {one_chip, one_chip}});
    Strategy counter = best.strategy();
    const auto solver = make_solver(rules);
    constexpr int rounds = 60'000;
    double gained = 0;
    Played game({"1", rules});
    for (int round = 0; round < rounds; ++round) {
        game.events.clear();
        for (game.play(StartRound{}); game.state.table.open; solver->trim()) {
            const PlayerView view = player_view(game.state);
            const Action chosen = counter.choose(view);
            if (const Action basic = best.plan.chart.choose(view); chosen != basic) {
                const ActionValues values = solver->values(view);
                gained += values[chosen] - values[basic];
            }
            game.play(chosen);
        }
    }
    double promised = 0;
    for (const RankedIndex& index : best.indices) promised += index.earns;
    CHECK_THAT(gained / rounds, near(promised, promised / 4));
}

TEST_CASE("the bets beat the published ones on SCORE and grow with the bankroll up to the best") {
    const BetRamp published =
        choose_strategy((project_root / "tests/cases/hi-lo.toml").string(), preset("casino")).bets();
    const auto bets_with = [](std::optional<Money> bankroll) {
        return best_plan(hi_lo_under("casino", {.bankroll = bankroll})).bets;
    };
    const BetRamp best = bets_with(std::nullopt);
    CHECK(figures_of(best).score() > 1.02 * figures_of(published).score());
    CHECK(best.at(0) == one_chip);
    CHECK(best.at(5) == one_chip * 12);
    CHECK(bets_with(one_chip * 100'000) == best);

    const Figures middling = figures_of(bets_with(one_chip * 600));
    const Figures poor = figures_of(bets_with(one_chip * 20));
    CHECK(middling.win < figures_of(best).win);
    CHECK(poor.win < middling.win);
    CHECK(poor.win / poor.variance > middling.win / middling.variance);  // the safest, which still win
}

TEST_CASE("bets for a risk keep within it on other shoes, or say that they cannot") {
    const auto tried_at = [](double risk) {
        return tried_plan(hi_lo_under("casino decks=2", {one_chip * 10, one_chip * 200, one_chip * 10'000, risk}),
                          {"1", 30'000'000, 2});
    };
    const TriedPlan tried = tried_at(0.05);
    const Estimate risk = risk_of_ruin(tried.totals, tried.best.bets, 10'000);
    CHECK(tried.best.outlook == BestPlan::Outlook::wins);
    CHECK(risk.low < 0.05);
    CHECK(risk.high > 0.03);
    CHECK(best_plan(hi_lo_under("casino", {.bankroll = one_chip * 200, .risk = 0.01})).outlook ==
          BestPlan::Outlook::too_risky);
}

TEST_CASE("the deviation's interval holds the true one about nineteen times in twenty", "[slow]") {
    // Ten runs cannot show the rate, but an interval that took rounds as independent is several times too narrow.
    std::array<Estimate, 10> deviations;
    for (std::size_t seed = 0; seed < deviations.size(); ++seed)
        deviations.at(seed) =
            tried_plan(hi_lo_under("casino", {one_chip, one_chip * 2}), {std::to_string(seed), 3'000'000, 2}).deviation;
    double mean = 0;
    for (const Estimate& each : deviations) mean += each.value / 10;
    CHECK(std::ranges::count_if(deviations,
                                [&](const Estimate& each) { return each.low < mean && mean < each.high; }) >= 8);
    for (const Estimate& each : deviations) CHECK(each.high - each.low < 0.01 * mean);
}

TEST_CASE("where a high count is bad for the player the bets rise as it falls, and never past the bankroll") {
    PlanRequest request = hi_lo_under("casino", {one_chip, one_chip * 1000, one_chip * 15});
    request.counting = choose_counting("1,-1,-1,-1,-1,-1,0,0,0,1", 6);
    const BestPlan best = best_plan(request);
    CHECK(best.outlook == BestPlan::Outlook::wins);
    CHECK(best.bets.at(0) == one_chip);
    CHECK(best.bets.at(-20) == one_chip * 15);
    CHECK(best_plan(hi_lo_under("casino stand_on=15")).indices.size() == 20);
}

TEST_CASE("a game that no bets can beat gets the least") {
    const BestPlan best =
        best_plan(hi_lo_under(GENERATE("casino natural_pays=1:1", "casino penetration=0", "classic")));
    CHECK(best.outlook == BestPlan::Outlook::unbeatable);
    CHECK(best.best_win < 0);
    CHECK(best.bets == BetRamp());
}

TEST_CASE("the risk on a trip is that of a random walk") {
    const double win = GENERATE(0.05, -0.05);
    std::mt19937_64 random(test_seed());
    std::normal_distribution<double> round(win, 2);
    constexpr int trips = 10'000;
    int ruined = 0;
    for (int trip = 0; trip < trips; ++trip) {
        double balance = 50;
        for (int played = 0; played < 1000 && balance > 1.16; ++played)
            balance += round(random);  // a step overshoots by 1.16
        ruined += balance <= 1.16 ? 1 : 0;
    }
    CHECK_THAT(chance_of_ruin(win, 4, 50, 1000), near(static_cast<double>(ruined) / trips, 0.022));
    CHECK_THAT(chance_of_ruin(win, 4, 50, 1'000'000'000), near(chance_of_ruin(win, 4, 50), 1e-9));
    CHECK(chance_of_ruin(win, 4, 1e12, 1000) == 0);
}

TEST_CASE("every count has its published correlations") {
    const Rules rules = preset("casino");
    const Chart chart = best_chart(rules);
    const std::array betting{0.97, 0.98, 0.88, 0.91, 0.92, 0.96, 0.99};
    const std::array insurance{0.76, 0.78, 0.85, 0.91, 0.85, 0.85, 0.72};
    CountQuality quality;
    for (std::size_t place = 0; const CountSystem& system : count_systems()) {
        INFO(system.name);
        quality = quality_of(system.for_decks(rules.decks), rules, chart);
        CHECK_THAT(quality.betting_correlation, near(betting.at(place), 0.015));
        CHECK_THAT(quality.insurance_correlation, near(insurance.at(place++), 0.006));
    }
    const auto& effects = quality.effects_of_removal;
    // Best play gains a little more than the chart does.
    CHECK_THAT(effects[4], near(round_value(rules, shoe_without(rules, parse_cards("5"))) - round_value(rules), 1e-4));
    CHECK_THAT(std::reduce(effects.begin(), effects.end()) + 3 * effects.back(), near(0, 1e-6));
}

}  // namespace blackjack::test
