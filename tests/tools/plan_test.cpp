#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("a plan is the same on any threads, and simulate, play and review take it as it is") {
    const Sandbox sandbox;
    const auto [table, count] =
        GENERATE(std::pair<std::string, std::string>("--rules casino --set surrender=true", "--indices all"),
                 std::pair<std::string, std::string>("--rules european --set boxes=3 --box 2", "--count ko"),
                 std::pair<std::string, std::string>("--rules casino --set decks=2 --set split_by=rank",
                                                     "--count=-1,0.5,1,1,1.5,1,0.5,0,0,-1.1 --true-count round"));
    const std::string game = table + " --seed 7 --rounds 300000 --bankroll 100000 ";
    const std::string plan = "blackjack plan --min-bet 100 --max-bet 1000 " + game + count;
    const Json made = Json::parse(sandbox.output(plan + " --json --threads 1"));
    const Result shown = sandbox.run(plan + " --threads 3 > plan.toml");
    CHECK(sandbox.read("plan.toml") == made["toml"].get<std::string>());
    CHECK(made["bets"].front()["bet"] == 10000);
    CHECK(made["bets"].back()["bet"] == 100000);
    for (const char* figure : {"chips in 100 rounds (95%: ", "deviation", "risk of ruin",
                               "in 5,000 rounds (95%: ", "from the shoe", "insurance correlation"})
        CHECK_THAT(shown.err, mentions(figure));

    const Json simulated =
        Json::parse(sandbox.output("blackjack simulate --json --trip 5000 --strategy plan.toml " + game));
    for (const char* key : {"net", "staked", "per_round_sd", "trip_risk", "by_count"})
        CHECK(made[key] == simulated[key]);

    sandbox.output("blackjack play --strategy plan.toml --seed 7 --rounds 2000 " + table);
    const Json review = Json::parse(sandbox.output("blackjack review --json --against plan.toml"));
    CHECK(review["mistake_count"] == 0);
    CHECK(review["right_bet_count"] == 2000);
}

TEST_CASE("the plan beats the published one on SCORE over shoes that tuned neither", "[slow]") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack plan --rules casino --count hi-lo --min-bet 1 --max-bet 12 --bankroll 1000 --seed 1 --rounds "
        "60000000 > plan.toml");
    const auto score_by = [&](const std::string& file) {
        return Json::parse(sandbox.output(
            "blackjack simulate --json --rules casino --seed 2 --rounds 300000000 --strategy " + file))["score"]
            .get<double>();
    };
    CHECK(score_by("plan.toml") > score_by(R"("$ROOT/tests/cases/hi-lo.toml")"));
}

TEST_CASE("plan says when a game cannot be beaten, and when it cannot tell") {
    const Sandbox sandbox;
    const Result hopeless =
        sandbox.run("blackjack plan --set natural_pays=1:1 --min-bet 5 --max-bet 20 --seed 1 --rounds 1000000");
    CHECK(hopeless.status == 0);
    CHECK_THAT(hopeless.err, mentions("This game cannot be beaten") && !mentions("SCORE"));
    CHECK_THAT(hopeless.out, mentions("bets = { 0 = 5 }"));
    CHECK_THAT(sandbox.run("blackjack plan --rules classic --max-bet 9 --seed 1 --rounds 1000").err,
               mentions("no betting"));
    const Result short_run = sandbox.run("blackjack plan --seed 1 --rounds 100 --indices 0");
    CHECK_THAT(short_run.err, mentions("too close to tell") && !mentions("inf") && !mentions("nan"));
    CHECK_THAT(short_run.out, !mentions("index") && !mentions("insure"));
}

TEST_CASE("plan shows its progress on a terminal") {
    const Sandbox sandbox;
    Process plan("exec blackjack plan --seed 1 --rounds 100000000000", sandbox.path(), Wiring::terminal);
    CHECK_THAT(plan.read_until("tuning the bets"), mentions("%"));
}

TEST_CASE("plan names what is wrong with its call") {
    const Sandbox sandbox;
    for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--min-bet 20 --max-bet 10", "the smallest bet, 20, is above the largest, 10"},
             {"--min-bet 20 --bankroll 10", "cannot pay for the smallest bet"},
             {"--risk 5%", "add --bankroll"},
             {"--trip 100", "add --bankroll"},
             {"--bankroll 100 --risk 100%", "--risk cannot be '100%'"},
             {"--bankroll 100 --risk nan", "--risk cannot be 'nan'"},
             {"--indices some", "--indices cannot be 'some'"},
             {"--true-count up", "use floor, truncate, round or running"},
             {"--count hi-low", "unknown count 'hi-low': use hi-lo, ko"},
             {"--count 1,1,1,1,1,1,1,1,1,x", "a tag cannot be 'x'"},
             {"--count 1,1,1,1,1,1,1,1,1,1", "all alike"},
             {"--count=-20,20,20,20,20,20,20,20,20,-20 --true-count running --set decks=8", "none past 1000"},
             {"--rules duel", "against a dealer"}}) {
        const Result result = sandbox.run("blackjack plan " + flags);
        INFO(flags);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, mentions(cause));
    }
}

TEST_CASE("a chart at a count marks what the count has changed") {
    const Sandbox sandbox;
    const std::string chart = R"(blackjack chart --rules casino --strategy "$ROOT/tests/cases/hi-lo.toml" --count )";
    const auto changes_at = [&](const std::string& count) {
        std::string changes;
        const Json shown = Json::parse(sandbox.output(chart + count + " --json"));
        for (const Json& cell : shown["changes"]) {
            CHECK(shown["chart"][cell["hand"].get<std::string>()][cell["against"].get<std::string>()] ==
                  cell["chosen"]);
            changes += fmt::format("{}/{}:{} ", cell["hand"].get<std::string>(), cell["against"].get<std::string>(),
                                   cell["chosen"].get<std::string>());
        }
        return changes;
    };
    CHECK(changes_at("-2") == "hard 12/4:H hard 12/6:H hard 13/2:H ");
    CHECK(changes_at("+1") == "hard 9/2:Dh hard 11/A:Dh hard 16/10:S ");
    CHECK_THAT(changes_at("4"), mentions("pair 5/10:Dh") && mentions("pair 10/6:P") && !mentions("pair 8"));
    CHECK_THAT(sandbox.output(chart + "3"), mentions("hard 12  S*  S*  S ") &&
                                                mentions("hard 12 against 2: S, not H") &&
                                                mentions("Take insurance.\nBet 8."));
    sandbox.output(chart + "4 --format csv > four.csv");
    CHECK_THAT(sandbox.output("blackjack chart --rules casino --strategy four.csv"),
               mentions("hard 15 against 10: it has S"));

    CHECK_THAT(sandbox.output("blackjack chart --count 0"),
               mentions("'hi-lo' at a true count of 0") && mentions("Decline insurance."));
    CHECK_THAT(sandbox.run("blackjack chart --count zen").err, mentions("--count cannot be 'zen'"));
    CHECK_THAT(sandbox.run("blackjack chart --count 1 --strategy basic").err, mentions("counts no cards"));
}

TEST_CASE("under a plan the coach grades each bet, and gives the count when asked") {
    const Sandbox sandbox;
    const std::string play =
        R"(blackjack play --coach --rules casino --set decks=1 --bet ask --cards '2 2 3 3 4 4 5 5 6  T T T T' )";
    const std::string plan = R"(--against "$ROOT/tests/cases/hi-lo.toml" )";
    const std::string answers = R"(printf '%s\n' 1 c h h s count 2 s | )";
    CHECK_THAT(sandbox.output(answers + play + plan),
               mentions("Right: bet 1 at a true count of 0.") && mentions("[c] count") &&
                   mentions("Running count +3, with 0.9 decks unseen: true count +3.") &&
                   mentions("Running count +9, with 0.8 decks unseen: true count +10.") &&
                   mentions("Wrong: bet 2 at a true count of +10; the plan bets 12.") &&
                   mentions("1 of 2 bets were the plan's."));
    CHECK_THAT(sandbox.output("blackjack review --round 2 " + plan), mentions("the plan bets 12"));
    CHECK_THAT(sandbox.output(answers + play + plan + "--max-bet 2"), mentions("2 of 2 bets"));
    CHECK_THAT(sandbox.output(answers + play), mentions("Only a plan keeps a count") && !mentions("the plan"));
}

TEST_CASE("a plan is played under its own rules, unless others are named") {
    const Sandbox sandbox;
    sandbox.output("blackjack plan --set decks=2 --set natural_pays=2:1 --rounds 10000 > plan.toml");
    for (const std::string command : {"simulate --rounds 10 --strategy", "play --strategy", "play --against",
                                      "drill --progress --strategy", "chart --count 1 --strategy"}) {
        const std::string call = "blackjack </dev/null " + command + " plan.toml";
        CHECK_THAT(sandbox.output(call), mentions("casino, decks=2, natural_pays=2:1"));
    }
    const std::string simulate = "blackjack simulate --rounds 10 --strategy plan.toml ";
    CHECK_THAT(sandbox.output(simulate + "--set decks=4"), mentions("casino, decks=4, natural_pays=2:1"));
    CHECK_THAT(sandbox.output(simulate + "--rules european"), mentions("european") && !mentions("decks="));
    CHECK_THAT(sandbox.run("sed -i 's/decks = 2/deks = 2/' plan.toml; " + simulate).err, mentions("plan.toml:2"));
}

TEST_CASE("whatever counts cards starts from casino, and a plan serves as a rules file") {
    const Sandbox sandbox;
    sandbox.write("bare.toml", "count = 'zen'\n");
    sandbox.write("mine.toml", "count = 'zen'\nrules = { decks = 2 }\n");
    for (const std::string strategy : {"ko", "bare.toml"})
        CHECK_THAT(sandbox.output("blackjack simulate --rounds 10 --strategy " + strategy),
                   mentions("of casino, played"));
    for (const std::string call : {"simulate --rounds 10 --strategy", "odds --rules"})
        CHECK_THAT(sandbox.output("blackjack " + call + " mine.toml"), mentions("casino, decks=2,"));
}

}  // namespace blackjack::test
