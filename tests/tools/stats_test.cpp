#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"
#include "tests/support/players.hpp"

namespace blackjack::test {
namespace {

Json stats(const Sandbox& sandbox, const std::string& arguments, int status) {
    const Result result = sandbox.run("blackjack stats --json " + arguments);
    CHECK(result.status == status);
    Json report = Json::parse(result.out);
    CHECK(report["ok"] == (status == 0));
    return report;
}

}  // namespace

TEST_CASE("stats sums up each game and the whole as games and review do") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --rules casino --seed a --bet 10 --strategy dealer --rounds 1500\n"
        "blackjack play --seed 42 --rounds 2 --actions hh; blackjack export --game 1 > game.jsonl");
    const Json report = stats(sandbox, "", 0);
    const Json review = Json::parse(sandbox.output("blackjack review --json --game 1"));
    REQUIRE(report["games"].size() == 2);
    for (const char* key : {"game", "rounds", "staked", "net", "decisions", "mistake_count"})
        CHECK(report["games"][0][key] == review[key]);
    CHECK(report["games"][1]["rounds"] == 1);  // the second is open
    CHECK(report["total"]["rounds"] == 1501);
    CHECK(report["total"]["staked"] == 1'500'100);
    CHECK(report["findings"].empty());

    CHECK(stats(sandbox, "--game 1", 0)["games"] == Json::array({report["games"][0]}));
    CHECK(stats(sandbox, "game.jsonl", 0)["games"] == Json::array({report["games"][0]}));
    CHECK_THAT(sandbox.output("blackjack stats"),
               mentions("1,501") && mentions("nothing found") && mentions("no proof"));
    CHECK_THAT(sandbox.output("blackjack stats --game 2"), mentions("too little") && !mentions("nothing found"));
    CHECK(sandbox.run("blackjack stats --game 3").status == 2);
}

TEST_CASE("stats names the game of a cheat and not the honest games around it") {
    const Sandbox sandbox;
    const Rules rules = preset("casino");
    std::mt19937_64 random(1);
    for (int game = 1; game <= 20; ++game) {
        record(Database::open_to_write(sandbox / "blackjack.db", Durability::normal),
               {{std::to_string(game), rules},
                game == 7 ? 500 : 20,
                game == 7 ? hole_card_cheat(rules, 1, random) : honest_player("basic", rules, random)});
    }
    const Json findings = stats(sandbox, "", 1)["findings"];
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]["test"] == "hole_card");
    CHECK(findings[0]["game"] == 7);
    CHECK(findings[0]["p"] < 1e-20);
    CHECK_THAT(text(findings[0]["message"]), mentions("suited the hole card"));
    CHECK_THAT(sandbox.run("blackjack stats").out, mentions("Game 7: hole_card") && mentions("evidence and no proof"));
    stats(sandbox, "--game 8", 0);

    sandbox.output(
        "sqlite3 blackjack.db '.dbconfig enable_trigger off' 'DELETE FROM events WHERE game = 7; DELETE FROM seals "
        "WHERE game = 7'");
    CHECK(stats(sandbox, "", 1)["findings"].empty());
    CHECK_THAT(sandbox.run("blackjack stats").err, mentions("game 7: it is missing"));
}

TEST_CASE("stats leaves out stacked cards and counts a seed once") {
    const Sandbox sandbox;
    sandbox.output("for game in $(seq 60); do blackjack play --seed $game --cards 'A 6 K T' --strategy basic; done");
    const Json stacked = stats(sandbox, "", 0)["total"];
    CHECK(stacked["net"] == 6000);
    CHECK(stacked["stacked_rounds"] == 60);
    CHECK_FALSE(stacked.contains("luck_sd"));

    const Rules rules = preset("classic");
    std::mt19937_64 random(1);
    const GamePlan unlucky = worst_of(50, {{"again", rules}, 8, honest_player("basic", rules, random)});
    for (int game = 0; game < 100; ++game)
        record(Database::open_to_write(sandbox / "same.db", Durability::normal), unlucky);
    const Json repeated = stats(sandbox, "same.db", 0);
    CHECK(repeated["total"]["luck_sd"] < -10);
    CHECK(repeated["games"][1]["repeats_seed"] == true);
    CHECK_THAT(sandbox.output("blackjack stats same.db"),
               mentions("leave out 99 games with the seed of an earlier one"));
}

TEST_CASE("stats shows its progress on a terminal") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --rules casino --strategy basic --rounds 20000");
    Process running("exec blackjack stats", sandbox.path(), Wiring::terminal);
    CHECK_THAT(running.read_until("%"), mentions("░"));
}

}  // namespace blackjack::test
