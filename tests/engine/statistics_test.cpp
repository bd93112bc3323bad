// `./run bench fairness` tries far more files than these.
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "engine/dealing/shuffle.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/players.hpp"

namespace blackjack::test {
namespace {

std::string seed_of(int game) { return fmt::format("{} {}", test_seed(), game); }

Conclusion conclude(int games, const std::function<GamePlan(const std::string& seed)>& plan) {
    Examiner examiner(plan("any").setup.rules, Yardstick::perfect());
    Inquiry inquiry(games);
    for (int game = 1; game <= games; ++game) inquiry.add_game(game, evidence_of(plan(seed_of(game)), examiner), true);
    return inquiry.conclusion();
}

bool finds(const Conclusion& conclusion, Test test) {
    return std::ranges::find(conclusion.findings, test, &Finding::test) != conclusion.findings.end();
}

}  // namespace

TEST_CASE("a wager on a fair trial keeps its wealth on average however skewed the trial is") {
    const std::array chances{0.001, 0.3, 0.699};
    const std::array scores{5000.0, -2.0, 0.5};
    double average = 0;
    for (std::size_t first = 0; first < chances.size(); ++first) {
        for (std::size_t second = 0; second < chances.size(); ++second) {
            Wager wager;
            wager.add(trial_of(chances, scores, first));
            wager.add(trial_of(chances, scores, second).scaled(first == 1 ? 1000 : 0.01));
            average += chances[first] * chances[second] * std::exp(wager.log_wealth());
        }
    }
    CHECK_THAT(average, near(1, 1e-12));
}

TEST_CASE("the chances of hidden cards are those of the real shoe through peeks and refills") {
    // Sums of indicators less their chances, which are near zero only if the chances are right.
    std::array<std::array<Luck, ten_points>, 3> surprises{};
    const auto add = [&](std::size_t which, const ByPoints& chances, Card card) {
        REQUIRE(chances[card.points()] > 0);
        for (const int points : all_points) {
            ByPoints scores;
            scores[points] = 1;
            surprises[which][static_cast<std::size_t>(points - 1)].add(trial_of(chances, scores, card));
        }
    };
    std::mt19937_64 random(test_seed());
    const Rules rules = rules_of(GENERATE("casino decks=1 penetration=95", "casino decks=1 penetration=95 boxes=2"));
    int refills = 0;
    play_out({{seed_of(0), rules}, 20'000 * effort(), honest_player("random", rules, random)},
             [&](State state, auto events) {
                 for (const Event& event : events) {
                     refills += event.refill ? 1 : 0;
                     if (takes_card(event.kind)) add(0, chances_of_next_card(state), *event.card);
                     if (takes_card(event.kind) && event.seat == Seat::player)
                         add(1, players_chances_of_next_card(state), *event.card);
                     if (event.kind == Kind::reveal && !makes_natural(state, event.card->points()))
                         add(2, players_chances_of_hole_card(state), *event.card);
                     apply(state, event);
                 }
             });
    CHECK(refills > 500);
    for (const auto& kind : surprises) {
        for (const Luck& luck : kind) CHECK(std::abs(*luck.in_deviations()) < 4.5);
    }
}

TEST_CASE("off a new shoe and without splits what is expected is the edge less the mistakes") {
    const Rules rules =
        rules_of(GENERATE("duel", "classic penetration=0", "casino penetration=0 max_hands=1 surrender=true",
                          "european penetration=0 max_hands=1 early_surrender=ten surrender=true charlie=5",
                          "casino penetration=0 max_hands=1 surrender=true peek=none natural_pays=7:5",
                          "casino penetration=0 max_hands=1 peek=ace double=8-11"));
    std::mt19937_64 random(test_seed());
    RoundGrader grader(Yardstick::perfect());
    const double value = round_value(rules);
    Examiner examiner(rules, Yardstick::perfect());
    Evidence evidence;
    Account account;
    Player player = honest_player("random", rules, random);
    player.bet = [&](const State&) { return 1 + static_cast<std::int64_t>(random() % 9); };
    play_out({{seed_of(0), rules}, 400, player}, [&](const State& before, std::span<const Event> events) {
        Table table;
        for (const Event& event : events) apply(table, event);
        examiner.add_round(before, events, evidence);
        account.add_round(table, grader.grades(before, events), value);
    });
    CHECK_THAT(evidence.figures.expected(), near(account.edge + account.mistakes, 1e-6));
    CHECK(evidence.figures.net == account.net);
    CHECK(evidence.figures.staked == account.staked);
}

TEST_CASE("luck is measured in true standard deviations for players of every kind", "[slow]") {
    const auto [player, rules_text] = GENERATE(std::pair("splitter", "casino"), std::pair("counter", "casino decks=1"),
                                               std::pair("random", "casino decks=1 penetration=95"),
                                               std::pair("dealer", "duel"), std::pair("random", "casino boxes=3"),
                                               std::pair("splitter", "european boxes=2 original_bets_only=true"),
                                               std::pair("random", "casino decks=1 boxes=2 peek=none split_by=rank"));
    const Rules rules = rules_of(rules_text);
    std::mt19937_64 random(test_seed());
    Examiner examiner(rules, Yardstick::perfect());
    constexpr int games = 150;
    Luck all;
    double squares = 0;
    for (int game = 0; game < games; ++game) {
        const Luck luck =
            evidence_of({{seed_of(game), rules}, 20, honest_player(player, rules, random)}, examiner).figures.luck;
        all += luck;
        squares += luck.amount * luck.amount / luck.variance;
    }
    INFO(player);
    CHECK(std::abs(*all.in_deviations()) < 4.5);
    CHECK_THAT(squares / games, near(1, 0.45));
}

TEST_CASE("a player who doubles after each loss and leaves when ahead is not accused") {
    const Rules rules = preset("casino");
    std::mt19937_64 random(test_seed());
    int winners = 0;
    const Conclusion conclusion = conclude(1500, [&](const std::string& seed) {
        GamePlan plan{{seed, rules}, 100, honest_player("doubler", rules, random)};
        if (play_out(plan) > Money{}) ++winners;
        return plan;
    });
    CHECK(winners > 1400);
    CHECK(conclusion.findings.empty());
    for (const TestResult& result : conclusion.tests) CHECK(result.answer == Answer::nothing_found);
}

TEST_CASE("many boxes that stand before one card are not accused of seeing it") {
    const Rules rules = rules_of(GENERATE("casino boxes=7", "european boxes=7"));
    const Player always_stands{[](const State& state) {
        return player_view(state).legal.contains(Action::insure) ? Action::insure : Action::stand;
    }};
    const Conclusion conclusion =
        conclude(40, [&](const std::string& seed) { return GamePlan{{seed, rules}, 20, always_stands}; });
    for (const TestResult& result : conclusion.tests) CHECK(result.p > 0.01);
}

TEST_CASE("a player who uses a hidden card is found within 500 rounds in one game or in many") {
    const Rules rules = rules_of(GENERATE("classic", "casino", "casino boxes=2"));
    const int games = GENERATE(1, 62);
    std::mt19937_64 random(test_seed());
    const auto against = [&](const Player& cheat) {
        return conclude(games, [&](const std::string& seed) { return GamePlan{{seed, rules}, 500 / games, cheat}; });
    };
    const Conclusion hole = against(hole_card_cheat(rules, 1, random));
    REQUIRE(finds(hole, Test::hole_card));
    CHECK_FALSE(finds(hole, Test::next_card));
    CHECK(hole.findings.front().p < 1e-20);
    if (rules.boxes == 1) CHECK(hole.findings.front().game.has_value() == (games == 1));
    const Conclusion next = against(next_card_cheat(rules, 1, random));
    CHECK(finds(next, Test::next_card));
    CHECK_FALSE(finds(next, Test::hole_card));
    CHECK_FALSE(finds(next, Test::cards));
}

TEST_CASE("a cheat who uses the card for one thing alone is found") {
    const Rules rules = preset("casino");
    std::mt19937_64 random(test_seed());
    const Player basic = honest_player("basic", rules, random);
    const auto against = [&](const std::function<std::optional<Action>(const State&, ActionSet)>& instead) {
        const Player cheat{
            [&](const State& state) { return instead(state, player_view(state).legal).value_or(basic.choose(state)); }};
        return conclude(1, [&](const std::string& seed) { return GamePlan{{seed, rules}, 1000, cheat}; });
    };
    const auto hole_is_ten = [](const State& state) { return state.table.dealer[1].points() == ten_points; };

    const Conclusion insuring = against([&](const State& state, ActionSet legal) {
        return legal.contains(Action::insure) && hole_is_ten(state) ? std::optional(Action::insure) : std::nullopt;
    });
    REQUIRE(finds(insuring, Test::hole_card));
    CHECK_THAT(insuring.findings.front().what.sentence, mentions("whether to insure"));

    CHECK(finds(against([&](const State& state, ActionSet legal) -> std::optional<Action> {
                    const int total = player_view(state).hand().total().hard();
                    if (!legal.contains(Action::hit) || total < 12 || total > 16) return std::nullopt;
                    return hole_is_ten(state) ? Action::hit : Action::stand;
                }),
                Test::hole_card));

    CHECK(finds(against([](const State& state, ActionSet legal) -> std::optional<Action> {
                    if (!legal.contains(Action::double_down) || state.shoe.empty()) return std::nullopt;
                    const Total drawn =
                        player_view(state).hand().total().plus((*state.shoe.order)[state.shoe.dealt].points());
                    return drawn.value() >= 20 && !drawn.bust() ? std::optional(Action::double_down) : std::nullopt;
                }),
                Test::next_card));
}

TEST_CASE("a house that picks its seeds is found") {
    const Rules rules = preset(GENERATE("classic", "casino", "duel"));
    std::mt19937_64 random(test_seed());
    const Player basic = honest_player("basic", rules, random);
    const Conclusion worst =
        conclude(150, [&](const std::string& seed) { return worst_of(4, {{seed, rules}, 8, basic}); });
    REQUIRE(finds(worst, Test::luck));
    CHECK_FALSE(worst.findings.front().game);
    CHECK_THAT(worst.findings.front().what.sentence, mentions("worse"));

    const Conclusion sixes = conclude(100, [&](const std::string& seed) {
        Setup setup{seed, rules};
        while (shoe_order(setup, 1).front().rank() != Rank::six) setup.seed += "+";
        return GamePlan{setup, 1, basic};
    });
    REQUIRE(finds(sixes, Test::cards));
    CHECK_THAT(sixes.findings.front().what.sentence, mentions("The player was dealt") && mentions("sixes"));
}

TEST_CASE("a player who knows the seed and only bets by it is found") {
    const Rules rules = preset("casino");
    std::mt19937_64 random(test_seed());
    Player player = honest_player("basic", rules, random);
    player.bet = [choose = player.choose](State state) {
        std::vector<Event> events;
        throw_if_refused(advance(state, StartRound{}, events));
        while (state.table.open) throw_if_refused(advance(state, choose(state), events));
        return state.table.net() > Money{} ? 500 : 1;
    };
    const Conclusion conclusion =
        conclude(1, [&](const std::string& seed) { return GamePlan{{seed, rules}, 100, player}; });
    REQUIRE(finds(conclusion, Test::luck));
    CHECK_THAT(conclusion.findings.front().what.sentence, mentions("chips better"));
}

TEST_CASE("a chance is never worded as rarer than it is") {
    CHECK(chance_text(1.0 / 49'999) == "1 in 40,000");
    CHECK(chance_text(1.1e-12) == "1 in 10^11");
}

}  // namespace blackjack::test
