// `export --table`
#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("the tables of a known round have one value in each cell") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --rules casino --cards '8 6 8 T 3 T T 7' --actions pds --bet 5");
    const std::string place = "1,1,2023-11-14T22:13:20Z,1,stacked,1,";
    CHECK(lines_of(sandbox.output("blackjack export --table rounds")).at(1) == place + "0,0,6,16,0,1,2,23,0,5,win,15");
    CHECK(sandbox.output("blackjack export --table hands") ==
          "game,round,time,shoe,dealing,box,running_count,true_count,up,hand,cards,total,soft,doubled,dealer_total,"
          "stake,outcome,reason,net\n" +
              place + "0,0,6,1,3,21,0,1,23,10,win,dealer_bust,10\n" + place +
              "0,0,6,2,2,18,0,0,23,5,win,dealer_bust,5\n");

    const auto decisions = json_lines(sandbox.output("blackjack export --table decisions --grade --format jsonl"));
    REQUIRE(decisions.size() == 3);
    CHECK(decisions[1]["action"] == "double");
    CHECK(decisions[1]["running_count"] == 2);  // the six and the three; the hole card is unseen
    CHECK(decisions[1]["true_count"] == 0.34);
    CHECK(decisions[1]["dealer_total"] == 6);
    CHECK(decisions[1]["ev_split"].is_null());
    CHECK(decisions[0]["ev_split"] ==
          Json::parse(sandbox.output("blackjack review --round 1 --json"))["grades"][0]["actions"]["split"]);
}

TEST_CASE("the tables of all games add up to their results") {
    const Sandbox sandbox;
    sandbox.output(R"(blackjack keygen house.pem; blackjack play --rules duel --strategy dealer --rounds 40
        blackjack play --rules european --set boxes=3 --bet 10,0,25 --strategy basic --rounds 200 --house-key house.pem
        blackjack play --cards 'T 6 2 T' --actions '')");
    const Json games = Json::parse(sandbox.output("blackjack games --json"))["games"];
    for (const std::string table : {"rounds", "hands"}) {
        std::vector<std::int64_t> nets(3);
        for (const Json& row :
             json_lines(sandbox.output("blackjack export --game all --format jsonl --table " + table)))
            nets.at(row["game"].get<std::size_t>() - 1) += row["net"].get<std::int64_t>();
        CHECK(nets == std::vector<std::int64_t>{games[0]["net"], games[1]["net"], 0});
    }
    CHECK(
        sandbox.output(
            R"(blackjack export --table rounds --game all > r.csv; sqlite3 :memory: '.import --csv r.csv r' 'SELECT dealing, box, count(*) FROM r GROUP BY 1, 2')") ==
        "proved|1|200\nproved|3|200\nseeded|1|40\n");
    CHECK(lines_of(sandbox.output("blackjack export --table decisions --grade")).size() ==
          1);  // the open round is left out
    for (const std::string bad :
         {"--game all", "--grade", "--table hands --grade", "--table cards", "--table hands --game all --round 1"})
        CHECK(sandbox.run("blackjack export " + bad).status == 2);
}

}  // namespace blackjack::test
