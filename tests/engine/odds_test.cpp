#include <cmath>

#include <blackjack/grading.hpp>
#include <blackjack/notation.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

ActionValues values_for(const Rules& rules, std::string_view hand, std::string_view opponent,
                        std::string_view seen = "") {
    return make_solver(rules)->values(
        view_of_named_cards(rules, parse_cards(hand), parse_cards(opponent), parse_cards(seen)));
}

/// Grades each round as it is played, and adds them up.
Account play_and_grade(const Rules& rules, const char* strategy_name, int rounds) {
    Played game({std::to_string(test_seed()), rules});
    Strategy strategy = *Strategy::named(strategy_name, rules);
    RoundGrader grader(Yardstick::perfect());
    const double value = round_value(rules);
    Account account;
    for (int round = 0; round < rounds; ++round) {
        const State before = game.state;
        game.events.clear();
        game.play(StartRound{});
        while (game.state.table.open) game.play(strategy.choose(player_view(game.state)));
        account.add_round(game.state.table, grader.grades(before, game.events), value);
    }
    return account;
}

}  // namespace

TEST_CASE("the odds of hands match the conformance values") {
    for (const Json& example : cases("odds-hands.jsonl")) {
        INFO(example.dump());
        const ActionValues values =
            values_for(preset(text(example["rules"])), text(example["hand"]), text(example["dealer"]));
        CHECK(to_list(values.actions()).size() == example["actions"].size());
        for (const auto& [action, value] : example["actions"].items())
            CHECK_THAT(values[*parse_action(action)], near(value, 1e-9));
    }
}

TEST_CASE("the odds of whole rounds match the conformance values") {
    for (const Json& example : cases("odds-rounds.jsonl")) {
        INFO(example.dump());
        CHECK_THAT(round_value(rules_of(rules_in(example, text(example["rules"])))), near(example["ev"], 1e-9));
    }
}

TEST_CASE("odds take the cards seen into account and refuse the impossible") {
    const Rules rules = rules_of("classic decks=1");
    CHECK(values_for(rules, "T 6", "T").best() == Action::hit);
    CHECK(values_for(rules, "T 6", "T", "5 5 4 4").best() == Action::stand);
    CHECK_THAT(values_for(preset("casino"), "A K", "9")[Action::stand], near(1.5, 1e-12));
    CHECK_THROWS_WITH(values_for(rules, "T 6", "T", "6 6 6 6"), mentions("more cards worth 6"));
    CHECK_THROWS_WITH(values_for(rules, "T 6 K", "T"), mentions("bust"));
    CHECK_THROWS_WITH(values_for(preset("duel"), "T 6", "T"), mentions("whole hand"));
}

TEST_CASE("a view that only a damaged record can give is not solvable") {
    State state = Played("classic", "T 9 6 7", "").state;
    CHECK(is_solvable(player_view(state)));
    state.table.hole_hidden = false;
    CHECK_FALSE(is_solvable(player_view(state)));
}

TEST_CASE("insurance is worth what the tens in the shoe make it") {
    const PlayerView view = player_view(Played("casino decks=1", "5 A 4 2", "").state);
    const ActionValues values = make_solver(view.rules)->values(view);
    CHECK_THAT(values[Action::insure] - values[Action::decline], near(16.0 / 49 - 0.5 * 33 / 49, 1e-12));
    CHECK(values.best() == Action::decline);
}

TEST_CASE("the best chart is the well-known one") {
    const auto row = [](const Chart& chart, ChartHand hand) {
        std::string codes;
        for (const ChartHand column : Chart::columns(Opponent::dealer))
            codes += advice_code(*chart.at(hand, column)) + " ";
        return codes;
    };
    using enum ChartHand::Type;
    const Chart casino = best_chart(preset("casino"));
    CHECK(row(casino, {hard, 11}) == "Dh Dh Dh Dh Dh Dh Dh Dh Dh H ");
    CHECK(row(casino, {hard, 12}) == "H H S S S H H H H H ");
    CHECK(row(casino, {hard, 16}) == "S S S S S H H H H H ");
    CHECK(row(casino, {soft, 18}) == "S Ds Ds Ds Ds S S H H H ");
    CHECK(row(casino, {pair, 9}) == "P P P P P S P P S S ");
    const Chart late_surrender = best_chart(rules_of("casino surrender=true hit_soft_17=true"));
    CHECK(row(late_surrender, {hard, 16}) == "S S S S S H H Rh Rs Rh ");
    CHECK(row(late_surrender, {pair, 8}) == "P P P P P P P P P Rp ");
}

TEST_CASE("a grade depends on neither the hole card nor what came next") {
    RoundGrader grader{Yardstick()};
    for (const char* cards : {"A 9 6 T", "A 9 6 7 K"}) {
        const Played game("classic", cards, "s");
        const auto grades = grader.grades({}, game.events);
        REQUIRE(grades.size() == 1);
        CHECK(grade_text(grades[0]) == "stood on soft 17 against 9; hitting was worth 0.27 more");
    }
}

TEST_CASE("perfect play makes no mistakes") {
    for (const char* rules : {"classic", "duel", "casino surrender=true decks=1 penetration=95"}) {
        INFO(rules);
        CHECK(play_and_grade(rules_of(rules), "perfect", 300 * effort()).mistakes == 0);
    }
}

TEST_CASE("luck averages near zero when mistakes do not", "[slow]") {
    const std::string rules = GENERATE("classic", "duel");
    const int rounds = 40'000;
    const Account account = play_and_grade(rules_of(rules), "dealer", rounds);
    const double standard_error = 1 / std::sqrt(rounds);
    CHECK_THAT(account.luck() / rounds, near(0, 3.5 * standard_error));
    CHECK(account.mistakes / rounds < -6 * standard_error);
}

}  // namespace blackjack::test
