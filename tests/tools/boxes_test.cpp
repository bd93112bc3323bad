// Every command at a table of several boxes.
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

/// Box 1 busts, box 2 is empty, and box 3 splits eights, doubles the first and wins both.
constexpr const char* one_round =
    "blackjack play --rules casino --set boxes=3 --bet 10,0,25 --cards 'T 8 6 6 8 T K 3 T T 7' --actions hpds\n";

Json report(const Sandbox& sandbox, const std::string& command) {
    return Json::parse(sandbox.output(command + " --json"));
}

std::vector<Json> prompts_in(const std::string& output) {
    auto lines = json_lines(output);
    std::erase_if(lines, [](const Json& line) { return line["kind"] != "prompt"; });
    return lines;
}

}  // namespace

TEST_CASE("whole games from another implementation verify and come back the same") {
    const std::string log = GENERATE("european", "original-bets-early-surrender", "seven-boxes-refill", "three-boxes") +
                            std::string(".jsonl");
    const Sandbox sandbox;
    sandbox.output("cp \"$ROOT/tests/cases/tables/" + log + "\" game.jsonl");
    CHECK_NOTHROW(sandbox.output(
        "set -e; blackjack verify game.jsonl; blackjack regress game.jsonl; blackjack import game.jsonl\n"
        "blackjack verify; blackjack diff 1 game.jsonl; blackjack review; blackjack stats; blackjack replay\n"
        "blackjack export --round 3 > excerpt.jsonl; blackjack verify excerpt.jsonl\n"
        "python3 \"$ROOT/docs/examples/check_log.py\" game.jsonl"));
    CHECK(json_lines(sandbox.output("blackjack export")) == cases("tables/" + log));

    std::string rules;
    const Json start = cases("tables/" + log).front();
    for (const auto& [key, value] : start["rules"].items())
        rules += " --set " + key + "=" + (value.is_string() ? text(value) : value.dump());
    CHECK_THAT(sandbox.output("blackjack export --format csv > hands.csv; blackjack check hands.csv" + rules),
               mentions("0 faulty"));
}

TEST_CASE("people at one keyboard are asked box by box and see the whole table") {
    const Sandbox sandbox;
    const std::string shown = sandbox.output(
        "printf '1,000\\n10,,25\\n10,25\\n10 0 25\\nh\\np\\nd\\ns\\n\\n' | "
        "blackjack play --rules casino --set boxes=3 --bet ask --cards 'T 8 6 6 8 T K 3 T T 7'");
    CHECK_THAT(shown, mentions("starts a new shoe") && mentions("'1,000' is not a bet") &&
                          mentions("'10,,25' is not a bet") && mentions("this table has 3 boxes") &&
                          mentions("Box 1: [h] hit") && mentions("Box 3: [h] hit") && mentions("Box 3, hand 2") &&
                          mentions("Enter for 10,0,25") && !mentions("Box 2"));
    CHECK(json_lines(sandbox.output("blackjack replay --json --round 2")).front()["stakes"] == Json({1000, 0, 2500}));
    CHECK(report(sandbox, "blackjack games")["games"][0]["wins"] >= 1);
    CHECK(sandbox.run("blackjack play --rules casino --set boxes=3 --bet 1,2 --db other.db; test -e other.db").status ==
          1);
}

TEST_CASE("a bot bets with a list and is told its box and the table and when a new shoe is due") {
    const Sandbox sandbox;
    const auto prompts = prompts_in(sandbox.output(
        R"(printf '{"bet":[10,0,25]}\nh\np\nd\ns\n' | blackjack play --json --rules casino --set boxes=3 --bet ask --cards 'T 8 6 6 8 T K 3 T T 7')"));
    REQUIRE(prompts.size() == 6);
    CHECK(prompts[0] == Json::parse(R"({"kind":"prompt","legal":["bet"],"new_shoe":true,"boxes":3})"));
    CHECK(prompts[1]["box"] == 1);
    CHECK(prompts[4]["box"] == 3);
    CHECK(prompts[4]["hand"] == 2);
    CHECK(prompts[4]["table"] == Json::parse(R"([{"box":1,"stake":1000,"hands":[["TS","6H","KS"]]},
                                                {"box":3,"stake":2500,"hands":[["8S","3S","TD"],["8H","TC"]]}])"));
    CHECK(prompts[5]["new_shoe"] == false);

    bool promised = false;
    int shuffles = 0;
    for (const Json& line : json_lines(sandbox.output("blackjack play --json --rules casino --set decks=1 --bet ask "
                                                      "--strategy dealer --rounds 40 < <(yes 1)"))) {
        if (line["kind"] == "round_start") CHECK_FALSE(promised);
        if (line["kind"] == "prompt") promised = line["new_shoe"];
        if (!line.contains("shoe") || line.contains("refill")) continue;
        CHECK(std::exchange(promised, false));
        ++shuffles;
    }
    CHECK(shuffles > 3);
}

TEST_CASE("one box is played beside basic and simulate has the totals of the recorded game") {
    const Sandbox sandbox;
    const std::string table = " --rules european --set boxes=4 --set charlie=6 --seed 7 --rounds 300 --strategy dealer";
    sandbox.output("blackjack play --box 3" + table + "; blackjack play" + table);
    const Json alone = report(sandbox, "blackjack simulate --box 3" + table);
    const Json reviewed = report(sandbox, "blackjack review --game 1 --box 3");
    CHECK(alone["net"] == reviewed["net"]);
    CHECK(reviewed["staked"] == 30'000);
    for (const Json& grade : reviewed["grades"]) CHECK(grade["box"] == 3);
    CHECK(report(sandbox, "blackjack review --game 1 --box 2")["mistakes"] > reviewed["mistakes"].get<double>() / 4);

    const Json all = report(sandbox, "blackjack simulate --threads 2" + table);
    const Json recorded = report(sandbox, "blackjack games --game 2")["games"][0];
    for (const char* key : {"rounds", "wins", "losses", "pushes", "net"}) CHECK(all[key] == recorded[key]);
    CHECK_THAT(all["ev"].get<double>(), near(all["net"].get<double>() / 120'000, 1e-12));
    CHECK(sandbox.run("blackjack simulate --box 5" + table).status == 2);
}

TEST_CASE("a person at one box is asked for that box alone and can resume there") {
    const Sandbox sandbox;
    const std::string first = sandbox.output(
        "blackjack play --rules casino --set boxes=3 --box 2 --bet 50 --cards 'T 9 T 7 T 7 9 T' < /dev/null");
    CHECK_THAT(first, mentions("Box 1 stands on 20") && mentions("Box 2: [h]") && mentions("--resume --game 1\n"));
    CHECK_THAT(sandbox.output("blackjack play --resume --box 2 --actions s"),
               mentions("Box 3 stands on 19") && mentions("chips -50"));
    CHECK(json_lines(sandbox.output("blackjack replay --json"))[2]["stakes"] == Json({100, 5000, 100}));
}

TEST_CASE("a match is one box's and so is a row of CSV") {
    const Sandbox sandbox;
    sandbox.output(one_round);
    const auto boxes = [&](const std::string& query) {
        std::string found;
        for (const Json& match : json_lines(sandbox.output("blackjack find --json " + query)))
            found += match["box"].dump();
        return found;
    };
    CHECK(boxes("up:6") == "13");
    CHECK(boxes("box:2..") == "3");
    CHECK(boxes("total:16 action:any outcome:lose") == "1");
    CHECK(boxes("action:split reason:player_bust").empty());
    CHECK(boxes("card:K") == "1");
    CHECK(report(sandbox, "blackjack find box:3")["net"] == 7500);

    const std::string check = " > hands.csv; blackjack check hands.csv --rules casino --set boxes=3";
    CHECK_THAT(sandbox.output("blackjack export --format csv" + check), mentions("1 round") && mentions("1 sound"));
    CHECK_THAT(sandbox.run("blackjack export --format csv | sed 's/win | win/win | lose/'" + check).out,
               mentions("hands.csv:3: wrong outcome"));
    CHECK_THAT(sandbox.run("blackjack export --format csv | sed 3d" + check).out,
               mentions("hands.csv:2: the dealer drew late"));
    CHECK_THAT(sandbox.run("blackjack export --format csv | sed '3s/ 7S,/ 8S,/'" + check).out,
               mentions("hands.csv:3: the dealer's cards are not"));
}

TEST_CASE("check knows a dealer without a hole card") {
    const Sandbox sandbox;
    sandbox.write("hands.csv",
                  "player,dealer,actions,outcome\nT 6 K,T,h,lose\nT 6 K,T 5,h,lose\nA K,T,,win\nA K,6,,win\n2 3 2 4 "
                  "3,T 9,hhh,win\n");
    const Json faults =
        Json::parse(sandbox.run("blackjack check hands.csv --json --rules european --set charlie=5").out)["faults"];
    REQUIRE(faults.size() == 2);
    CHECK_THAT(faults[0].dump(), mentions("\"line\":3") && mentions("drew late"));
    CHECK_THAT(faults[1].dump(), mentions("\"line\":4") && mentions("second card is missing"));
}

TEST_CASE("re-recording keeps each choice at its own box") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --rules casino --set boxes=2 --cards '2 T 7 3 9 T 2 4 3 5' --actions hhhhss\n"
        "blackjack export | sed 's/\"charlie\":0/\"charlie\":5/' > game.jsonl");
    CHECK_THAT(sandbox.output("blackjack regress --update game.jsonl; blackjack replay game.jsonl"),
               mentions("2 choices dropped") && mentions("Box 2 stands on 19") && mentions("Box 1 wins"));
}

}  // namespace blackjack::test
