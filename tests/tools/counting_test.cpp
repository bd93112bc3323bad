#include <cmath>
#include <numeric>

#include <blackjack/files.hpp>
#include <blackjack/simulation.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::filesystem::path published_plan = project_root / "docs/examples/hi-lo.toml";
const std::string published = R"("$ROOT/docs/examples/hi-lo.toml")";

Json simulated(const Sandbox& sandbox, const std::string& options) {
    return Json::parse(sandbox.output("blackjack simulate --json " + options));
}

Plan plan_of(const std::string& text, const Rules& rules) {
    const Sandbox sandbox;
    sandbox.write("plan.toml", text);
    return *choose_strategy((sandbox / "plan.toml").string(), rules).plan();
}

std::string one_index(const char* hand, const char* up, const char* play, const char* below) {
    return fmt::format(R"(count = "hi-lo"
                          index = [{{ hand = "{}", up = "{}", at = 2, play = "{}", below = "{}" }}])",
                       hand, up, play, below);
}

}  // namespace

TEST_CASE("Hi-Lo is worth what an independent simulator found, in all and at each count") {
    const Sandbox sandbox;
    constexpr double rounds = 100e6;
    const Json result =
        simulated(sandbox, "--rules casino --seed 1 --rounds 100000000 --bankroll 1000 --strategy " + published);
    const double mean = result["per_round"];
    const double deviation = result["per_round_sd"];
    CHECK_THAT(result["per_round_error"].get<double>(), near(deviation / std::sqrt(rounds), 1e-12));
    CHECK_THAT(mean, near(0.01674, 4 * std::hypot(0.00014, deviation / std::sqrt(rounds))));
    CHECK_THAT(deviation, near(3.908, 0.015));
    CHECK_THAT(result["average_bet"].get<double>(), near(2.085, 0.006));
    CHECK_THAT(result["ev"].get<double>(), near(mean / result["average_bet"].get<double>(), 1e-12));
    CHECK_THAT(result["n0"].get<double>(), near(std::pow(deviation / mean, 2), 1e-6));
    CHECK_THAT(result["score"].get<double>() * result["n0"].get<double>(), near(1e6, 1e-6));
    CHECK_THAT(result["risk_of_ruin"].get<double>(), near(std::exp(-2000 * mean / deviation / deviation), 1e-12));

    std::map<std::int64_t, Json> by_count;
    for (const Json& row : result["by_count"]) by_count[row["count"]] = row;
    const auto reference = lines_of(read_file(project_root / "tests/cases/hi-lo-by-count.csv"));
    REQUIRE(reference.size() == 16);
    for (const std::string& line : std::span(reference).subspan(1)) {
        INFO(line);
        const auto cells = split(line, ",");
        const auto cell = [&](std::size_t index) { return std::stod(std::string(cells[index])); };
        const Json& row = by_count.at(parse_integer(cells[0]).value());
        const double at_this_count = row["rounds"];
        CHECK_THAT(at_this_count / rounds, near(cell(1), 0.0006));
        CHECK_THAT(row["ev"].get<double>(), near(cell(2), 4 * std::hypot(cell(3), 1.2 / std::sqrt(at_this_count))));
    }
}

TEST_CASE("a plan's simulation has the totals of its recorded game") {
    const Sandbox sandbox;
    sandbox.output("mkdir plans; blackjack chart --rules casino --format csv > 'plans/Chart #1.csv'");
    sandbox.write("plans/big.toml", R"(chart = "Chart #1.csv"
                                       count = "halves"
                                       true_count = "round"
                                       insure_at = 0
                                       bets = { -1 = 5, 1 = 1000000 })");
    const std::string game = GENERATE("--rules casino --strategy hi-lo", "--rules european --strategy hi-lo --bet 25",
                                      "--rules casino --set boxes=4 --strategy plans/big.toml", "--strategy hi-lo",
                                      "--rules casino --set decks=1 --set penetration=95 --strategy plans/big.toml");
    const std::string options = game + " --seed 7 --rounds 5000";
    const Json recorded = Json::parse(sandbox.output("blackjack play " + options +
                                                     " > /dev/null; blackjack verify > /dev/null;"
                                                     "blackjack games --json"))["games"][0];
    CHECK(recorded["started_by"] == "chart");
    const Json result = simulated(sandbox, options + " --threads 3");
    for (const char* key : {"rounds", "wins", "losses", "pushes", "net"}) CHECK(result[key] == recorded[key]);
}

TEST_CASE("a box that sits out has no stake, and its rounds still count") {
    const Sandbox sandbox;
    sandbox.write("wong.toml", "count = 'hi-lo'\nbets = { 0 = 0, 1 = 10 }");
    const std::string options = "--rules casino --set boxes=3 --box 2 --strategy wong.toml --seed 7 --rounds 3000";
    std::int64_t net = 0;
    std::int64_t played = 0;
    for (const Json& row : json_lines(sandbox.output("blackjack play " + options +
                                                     " > /dev/null; blackjack export --table rounds --format jsonl"))) {
        if (row["box"] != 2) continue;
        CHECK(row["true_count"] >= 1);
        net += row["net"].get<std::int64_t>();
        ++played;
    }
    const Json result = simulated(sandbox, options);
    CHECK(played > 300);
    CHECK(result["rounds"] == 3000);
    CHECK(result["sat_out"] == 3000 - played);
    CHECK(result["net"] == net);
    CHECK_THAT(result["average_bet"].get<double>(), near(10.0 * static_cast<double>(played) / 3000, 1e-12));
    CHECK_THAT(sandbox.output("blackjack simulate " + options), mentions("sat out"));

    for (const std::string table : {"--set boxes=3", "--box 1"}) {
        const Result refused = sandbox.run("blackjack play --db no.db --rules casino --strategy wong.toml " + table);
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, mentions("wong.toml:2: 'bets.0' cannot be '0': to sit out"));
    }
    CHECK_FALSE(std::filesystem::exists(sandbox / "no.db"));
}

TEST_CASE("the largest bets overflow no sum, and a losing game has no score") {
    Totals totals;
    const Money stake = one_chip * largest_bet_in_chips * most_boxes;
    totals.add({stake, stake * 8}, 0, 1'000'000'000'000);
    totals.add({stake, -stake * 8}, 0, 3'000'000'000'000);
    CHECK_THAT(totals.average_bet(), near(7e6, 1e-6));
    CHECK_THAT(totals.per_round(), near(-28e6, 1e-6));
    CHECK_THAT(totals.deviation(), near(56e6 * std::sqrt(0.75), 1));
    CHECK_FALSE(score_of(totals));
    CHECK(risk_of_ruin(totals, BetRamp(), 1e9).low == 1);
}

TEST_CASE("the intervals of the risk and SCORE and N0 hold the true figures nineteen times in twenty") {
    constexpr double win = 0.01674;  // the independent simulator's
    constexpr double variance = 3.908 * 3.908;
    const Strategy strategy = choose_strategy(published_plan.string(), preset("casino"));
    int held = 0;
    for (int seed = 1; seed <= 100; ++seed) {
        const Totals totals =
            simulate({{.seed = std::to_string(seed), .rules = preset("casino")}, 1'000'000, 1}, strategy);
        const auto holds = [](const Estimate& estimate, double truth) {
            return estimate.low <= truth && truth <= estimate.high;
        };
        const bool risk_is_held = holds(risk_of_ruin(totals, strategy.bets(), 1000), std::exp(-2000 * win / variance));
        CHECK(holds(n0_of(totals).value(), variance / (win * win)) ==
              holds(score_of(totals).value(), 1e6 * win * win / variance));
        held += risk_is_held && holds(n0_of(totals).value(), variance / (win * win)) ? 1 : 0;
    }
    CHECK(held >= 88);
    CHECK(held < 100);
}

TEST_CASE("simulate says how sure its risk is and a plan that never bets has none") {
    const Sandbox sandbox;
    const std::string counter = "--rules casino --seed 1 --bankroll 1000 --strategy " + published + " ";
    const Json result = simulated(sandbox, counter);
    for (const std::string figure : {"n0", "score", "risk_of_ruin"}) {
        CHECK(result[figure + "_interval"][0] < result[figure]);
        CHECK(result[figure + "_interval"][1] > result[figure]);
    }
    CHECK_THAT(sandbox.output("blackjack simulate " + counter),
               mentions("with 1,000 chips (95%: ") && mentions("takes over 8,300,000 rounds"));
    CHECK_THAT(sandbox.output("blackjack simulate --rounds 150 " + counter),
               mentions("need at least 2,000 rounds") && !mentions("chips (95%: under"));
    CHECK(simulated(sandbox, counter + "--rounds 5")["risk_of_ruin_interval"] == Json{0, 1});

    sandbox.write("never.toml", "count = 'hi-lo'\nbets = { 0 = 0 }");
    const std::string watcher =
        "--rules casino --set boxes=2 --box 1 --strategy never.toml --rounds 1000 --bankroll 10";
    CHECK(simulated(sandbox, watcher)["risk_of_ruin"] == 0);
    CHECK(simulated(sandbox, watcher)["risk_of_ruin_interval"] == Json{0, 0});
    CHECK_THAT(sandbox.output("blackjack simulate " + watcher), mentions("none: the plan never bets"));
}

TEST_CASE("a true count is made whole in the way that the plan says") {
    const auto counts = [](TrueCount way) {
        std::vector<int> found;
        for (const double running : {-3.0, -1.0, -0.5, 1.0, 2.5, 4.0})
            found.push_back(Counting{.true_count = way}.count(running_count_of(running), 2 * deck_size));
        return found;
    };
    CHECK(counts(TrueCount::floor) == std::vector{-2, -1, -1, 0, 1, 2});
    CHECK(counts(TrueCount::truncate) == std::vector{-1, 0, 0, 0, 1, 2});
    CHECK(counts(TrueCount::round) == std::vector{-1, 0, 0, 1, 1, 2});
    CHECK(counts(TrueCount::running) == std::vector{-3, -1, -1, 1, 2, 4});
}

TEST_CASE("every count is balanced but KO, which runs from its start to 4") {
    for (const CountSystem& system : count_systems()) {
        INFO(system.name);
        const Counting counting = system.for_decks(6);
        CHECK(counting.start.value() == (system.name == "ko" ? -20 : 0));
        CHECK(counting.running(6, {}).value() == (system.name == "ko" ? 4 : 0));
    }
}

TEST_CASE("a card counts once it is shown, and a refill starts the count again") {
    Counting counting = count_systems().front().for_decks(1);
    counting.true_count = TrueCount::running;
    Played game("casino decks=1 boxes=2", "2 3 4 5 6 T", "");
    CHECK(counting.count(player_view(game.state)) == 5);

    int refills = 0;
    std::mt19937_64 random(test_seed());
    for (Played deep({"deep", rules_of("casino decks=1 penetration=95 boxes=2")}); refills < 20;) {
        deep.play(deep.state.table.open ? Command(random_action(deep.state, random)) : StartRound{});
        const PlayerView view = player_view(deep.state);
        if (view.new_shoe_is_due) CHECK(counting.count(view) == 0);
        if (!deep.state.table.open || !deep.state.shoe.refilled) continue;
        ++refills;
        RunningCount on_the_table = counting.tag(view.dealer[0].points());
        for (const TableBox& box : view.boxes) {
            for (const PlayerHand& hand : box.hands) {
                for (const Card card : hand.cards) on_the_table = on_the_table + counting.tag(card.points());
            }
        }
        CHECK(counting.count(view) == on_the_table.value());
    }
}

TEST_CASE("an index replaces its cell, but not a surrender or a split that it does not name") {
    const char* const rules = "casino decks=4 surrender=true";
    const auto plays = [&](const Plan& plan, const char* cards, const char* actions = "") {
        const PlayerView view = player_view(Played(rules, cards, actions).state);
        return fmt::format("{} {}", name(plan.choose(view, 1)), name(plan.choose(view, 2)));
    };
    const Plan sixteen = plan_of(one_index("hard 16", "T", "S", "H"), rules_of(rules));
    CHECK(plays(sixteen, "T T 6 7") == "surrender surrender");
    CHECK(plays(sixteen, "T T 2 7 4", "h") == "hit stand");
    CHECK(plays(sixteen, "8 T 8 7") == "split split");
    CHECK(plays(sixteen, "T 7 6 7") == "hit hit");
    CHECK(plays(plan_of(one_index("15", "10", "Rh", "H"), rules_of(rules)), "T T 5 7") == "hit surrender");
    CHECK(plays(plan_of(one_index("hard 10", "T", "Dh", "H"), rules_of(rules)), "5 T 5 7") == "hit double");
    CHECK(plays(plan_of(one_index("TT", "6", "Y", "N"), rules_of(rules)), "T 6 K 7") == "stand split");
    const Plan both = plan_of(R"(count = "hi-lo"
                                 index = [{ hand = "15", up = "T", at = 2, play = "Rh", below = "H" },
                                          { hand = "15", up = "T", at = 1, play = "S", below = "H" }])",
                              rules_of(rules));
    CHECK(plays(both, "T T 5 7") == "stand surrender");
    CHECK(plays(both, "T T 2 7 3", "h") == "stand stand");
    CHECK(plays(plan_of("count = 'zen'\ninsure_at = 2", rules_of(rules)), "T A 6 7") == "decline insure");
}

TEST_CASE("a count's name stands for its best plan, whose indices suit the rules") {
    CHECK(choose_strategy("KO", preset("casino")).plan() ==
          best_plan({preset("casino"), choose_counting("ko", 6)}).plan);
    const auto eleven_against_an_ace = [](const char* rules_text, int count) {
        const Rules rules = rules_of(rules_text);
        return best_plan({.rules = rules, .counting = choose_counting("hi-lo", rules.decks), .most_indices = 100})
            .plan.choose(typical_view(rules, {ChartHand::Type::hard, 11}, {ChartHand::Type::soft, 11}), count);
    };
    CHECK(eleven_against_an_ace("casino hit_soft_17=true", 0) == Action::double_down);  // at -1 it is a toss-up
    CHECK(eleven_against_an_ace("casino hit_soft_17=true", -2) == Action::hit);
    CHECK(eleven_against_an_ace("european", 8) == Action::hit);
    CHECK(eleven_against_an_ace("european original_bets_only=true", 2) == Action::double_down);
}

TEST_CASE("on real shoes the built-in plan gains on basic strategy in each cell where it leaves it") {
    const Rules rules = rules_of(GENERATE("casino hit_soft_17=true", "european", "casino decks=1", "casino stand_on=16",
                                          "casino stand_on=18", "casino charlie=5 surrender=true", "classic"));
    Strategy counter = choose_strategy("hi-lo", rules);
    const auto solver = make_solver(rules);
    Played game({"1", rules});
    std::map<std::string, std::vector<double>> gains;
    for (int round = 0; round < 20'000; ++round) {
        game.events.clear();
        for (game.play(StartRound{}); game.state.table.open; solver->trim()) {
            const PlayerView view = player_view(game.state);
            const Action chosen = counter.choose(view);
            if (const Action basic = counter.plan()->chart.choose(view); chosen != basic) {
                const ActionValues values = solver->values(view);
                gains[situation_text(Situation::of(view.hand(), view.dealer, view.legal))].push_back(values[chosen] -
                                                                                                     values[basic]);
            }
            game.play(chosen);
        }
    }
    REQUIRE(gains.size() > 1);
    for (const auto& [cell, each] : gains) {
        INFO(cell);
        const double squares = std::inner_product(each.begin(), each.end(), each.begin(), 0.0);
        CHECK(std::reduce(each.begin(), each.end()) > -2 * std::sqrt(squares));  // what chance may take
    }
}

TEST_CASE("a mistake in a plan is named by line and key") {
    const std::string count = "count = 'hi-lo'\n";
    for (const auto& [plan, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "holds no plan"},
             {"insure_at = 3", "'count' is missing"},
             {"count = 'hi-low'", "plan.toml:1: 'count' cannot be 'hi-low'"},
             {"count = [1, 2]", "plan.toml:1: 'count' has 2 tags"},
             {"count = [\n1, 1, 1, 1, 1,\n1, 1, 1, 1, nan]", "plan.toml:3: 'count' cannot be"},
             {"count: hi-lo\nstart = 1", "plan.toml:1:"},
             {count + "insure = 3", "plan.toml:2: unknown key 'insure'"},
             {count + "Count = 'ko'", "'count' is given twice"},
             {count + "insure_at = 2.5", "plan.toml:2: 'insure_at' cannot be '2.5'"},
             {count + "start = 'x'", "plan.toml:2: 'start' cannot be 'x'"},
             {count + "true_count = 'ceiling'", "plan.toml:2: 'true_count' cannot be 'ceiling'"},
             {count + "bets = 4", "plan.toml:2: 'bets' cannot be '4'"},
             {count + "bets = {}", "plan.toml:2: 'bets' is empty"},
             {count + "bets = { 1.5 = 4 }", "plan.toml:2: 'bets' cannot have a fraction"},
             {count + "bets = { 1 = 4, '+1' = 5 }", "has the count 1 twice"},
             {count + "[bets]\n0 = 1\n2 = 1000001", "plan.toml:4: 'bets.2' cannot be '1000001'"},
             {count + "chart = 'gone.csv'", "plan.toml:2: 'chart': unknown strategy"},
             {count + "chart = 'plan.toml'", "plan.toml:2: 'chart': 'plan.toml' is no chart"},
             {count + "[[index]]\nhand = 'hard 16'", "plan.toml:2: this index has no 'up'"},
             {replace_all(one_index("16", "T", "S", "H"), "}]",
                          "}, { hand = 16, up = 10, at = 0, play = 'Dh', below = 'H' }]"),
              "has hard 16 against 10 twice"},
             {one_index("hard 26", "T", "S", "H"), "plan.toml:2: 'hand' cannot be 'hard 26'"},
             {one_index("hard 16", "X", "S", "H"), "plan.toml:2: 'up' cannot be 'X'"},
             {one_index("hard 16", "T", "P", "H"), "plan.toml:2: 'play' cannot be 'P'"},
             {one_index("hard 16", "T", "S", ""), "plan.toml:2: 'below' cannot be ''"}}) {
        INFO(plan);
        CHECK_THROWS_WITH(plan_of(plan, preset("casino")), mentions(cause));
    }
    const Sandbox sandbox;
    for (const std::string command : {"odds", "chart"})
        CHECK_THAT(sandbox.run("blackjack " + command + " --strategy hi-lo").err, mentions("a counting plan"));
    CHECK_THAT(sandbox.run("blackjack simulate --rules duel --strategy hi-lo").err, mentions("against a dealer"));
}

}  // namespace blackjack::test
