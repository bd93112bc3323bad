// `play --coach`, `review --game all`, and finding mistakes.
#include "engine/analysis/grading/grade.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

/// Soft 17 against 9, 12 against 2, 16 against a ten, and 19 against 7.
const std::string four_hands =
    "blackjack play --rules casino --bet 10 --rounds 4 --cards 'A 9 6 T  T 2 2 T 5  T T 6 9  T 7 9 T' ";

}  // namespace

TEST_CASE("a mistake is slight or real or gross by the share of the stake that it gives away") {
    CHECK(severity_of(0) == Severity::none);
    CHECK(severity_of(1e-9) == Severity::slight);
    CHECK(severity_of(0.0199) == Severity::slight);
    CHECK(severity_of(0.02) == Severity::real);
    CHECK(severity_of(0.1499) == Severity::real);
    CHECK(severity_of(0.15) == Severity::gross);
}

TEST_CASE("the coach grades each decision before its outcome and sums up") {
    const Sandbox sandbox;
    const std::string shown = sandbox.output(R"(printf 's\ns\ns\ns\n' | )" + four_hands + "--coach");
    CHECK_THAT(shown,
               mentions("You stand on soft 17.\n  ?? Gross mistake: stood on soft 17 against 9; hitting was worth "
                        "2.73 chips more.\n  Dealer reveals") &&
                   mentions("?  Real mistake: stood on 12 against 2") &&
                   mentions("?! Slight mistake: stood on 16 against 10") &&
                   mentions("✓  Best: stood on 19 against 7.") &&
                   mentions("Accuracy 25.0%: 1 of 4 decisions were best. 1 gross, 1 real and 1 slight mistakes") &&
                   mentions("The costliest was in round 1"));
    CHECK_THAT(lines_of(shown).back(), mentions("Receipt: "));
}

TEST_CASE("without the coach only a person is told anything and only at the end") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.output(R"(printf 's\ns\n' | )" + four_hands),
               mentions("Accuracy 0.0%") && mentions("Gross mistake") && !mentions("Real mistake"));
    CHECK_THAT(sandbox.output("echo h | blackjack play --resume --rounds 1"),
               mentions("Since resuming: Accuracy 100.0%"));
    CHECK_THAT(sandbox.output(four_hands + "--actions ssss"), !mentions("Accuracy"));
    CHECK_THAT(sandbox.output(four_hands + "--actions ssss --json"), !mentions("grade"));
}

TEST_CASE("the coach gives a bot the grades that review gives") {
    const Sandbox sandbox;
    const std::string table = GENERATE("--rules duel --seed 3", "--rules european --set boxes=3 --box 2 --seed 3",
                                       "--rules casino --set decks=1 --set penetration=95 --house-key house.pem");
    sandbox.output("blackjack keygen house.pem; blackjack play --coach --json --strategy dealer --rounds 60 " + table +
                   " > shown.jsonl");
    std::vector<Json> mistakes;
    std::int64_t decisions = 0;
    for (Json line : json_lines(sandbox.read("shown.jsonl"))) {
        if (line["kind"] != "grade") continue;
        ++decisions;
        line.erase("kind");
        if (line["severity"] != "none") mistakes.push_back(line);
    }
    const bool has_boxes = table.find("--box") != std::string::npos;
    const std::string source = table.find("--house") == std::string::npos ? "" : "shown.jsonl";
    const Json review =
        Json::parse(sandbox.output("blackjack review --json --top 999 " + source + (has_boxes ? " --box 2" : "")));
    CHECK(review["decisions"] == decisions);
    REQUIRE_FALSE(mistakes.empty());
    CHECK(review["grades"].size() == mistakes.size());
    for (const Json& mistake : mistakes) CHECK(std::ranges::count(review["grades"], mistake) == 1);
    sandbox.output(python_with("jsonschema") +
                   R"( "$ROOT/tests/scripts/validate.py" bot-output.schema.json < shown.jsonl)");
}

TEST_CASE("a duel begins by saying that standing is not final") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.output("echo q | blackjack play --rules duel"), mentions("Standing is not final"));
    CHECK_THAT(sandbox.output("echo q | blackjack play"), !mentions("Standing is not final"));
}

TEST_CASE("neither a question mark nor the rest of a typed word deals") {
    const Sandbox sandbox;
    const bool asks_bet = GENERATE(false, true);
    const std::string between_rounds = asks_bet ? "Bet in chips" : "Enter deals again";
    Process player(std::string("NO_COLOR=1 exec blackjack play --rules casino --cards '8 9 8 T  T 9 T T'") +
                       (asks_bet ? "" : " --bet 1"),
                   sandbox.path(), Wiring::terminal);
    if (asks_bet) player.send("\n");
    player.read_until("[p] split");
    player.send("split\n?");
    CHECK_THAT(player.read_until("h  hit: take a card"), mentions("One key is enough") && !mentions("Round 2"));
    player.read_until(between_rounds);
    CHECK(Json::parse(sandbox.output("blackjack games --json"))["games"][0]["open"] == false);
    player.send("\n");
    player.read_until("Round 2");
    player.send("q");
    player.read_to_end();
    CHECK(player.wait().status == 0);
}

TEST_CASE("the d of stand does not double the next hand") {
    const Sandbox sandbox;
    Process player("exec blackjack play --rules casino --bet 1 --cards '8 6 8 T T 3'", sandbox.path(),
                   Wiring::terminal);
    player.send("pstand\nhq");
    player.read_to_end();
    CHECK(Json::parse(sandbox.output("blackjack find --json round:1"))["actions"] == "psh");
}

TEST_CASE("review of all games gives the accuracy of each and the mistakes that are repeated") {
    const Sandbox sandbox;
    sandbox.output(four_hands + "--actions ssss\n" + four_hands + "--actions ssss\n" +
                   "blackjack play --rules casino --cards 'T T 6 9 T' --actions h; blackjack play --actions ''");
    const std::string shown = sandbox.output("blackjack review --game all");
    CHECK_THAT(shown, mentions("4    25.0%      1      1      1") && mentions("1   100.0%") &&
                          mentions("?! 16 against a ten: stood 2 times of 3") &&
                          mentions("?? soft 17 against 9: stood 2 times of 2, costing 5.47; hitting was best") &&
                          mentions("?? game 2, round 1: "));

    const Json all = Json::parse(sandbox.output("blackjack review --game all --json --top 2"));
    const Json first = Json::parse(sandbox.output("blackjack review --game 1 --json"));
    REQUIRE(all["games"].size() == 4);
    for (const char* key : {"accuracy", "by_severity", "mistakes", "edge", "net"})
        CHECK(all["games"][0][key] == first[key]);
    CHECK(all["total"]["decisions"] == 9);
    CHECK(all["total"]["accuracy"] == Json::parse(sandbox.output("blackjack stats --json"))["total"]["accuracy"]);
    CHECK(all["repeated"].size() == 2);
    CHECK(all["grades"][1]["game"] == 2);
    CHECK(first["repeated"].empty());
    CHECK(Json::parse(sandbox.output("blackjack review --game all --box 2 --json"))["total"]["rounds"] == 0);
    CHECK_THAT(sandbox.run("blackjack review --game all --round 1").err, mentions("--round picks a round of one game"));

    const Result damaged = sandbox.run(
        "sqlite3 blackjack.db '.dbconfig enable_trigger off' 'UPDATE events SET net = 7 WHERE game = 1 AND round = 3 "
        "AND net IS NOT NULL'; blackjack review --game all");
    CHECK(damaged.status == 1);
    CHECK_THAT(damaged.out, mentions("damaged, and left out") && mentions("5 decisions") && !mentions("game 1,"));
}

TEST_CASE("find takes mistakes and pairs") {
    const Sandbox sandbox;
    sandbox.output(
        four_hands + "--actions ssss\n" +
        "blackjack play --rules casino --rounds 3 --cards '8 6 8 T T T 5  K T Q A  T 6 4 T 2 5 T' --actions psshs");
    const auto rounds = [&](const std::string& query) {
        std::string found;
        for (const Json& match : json_lines(sandbox.output("blackjack find --json " + query)))
            found += match["game"].dump() + "." + match["round"].dump() + " ";
        return found;
    };
    CHECK(rounds("mistake") == "1.1 1.2 1.3 2.3 ");
    CHECK(rounds("mistake:gross") == "1.1 ");
    CHECK(rounds("mistake:slight,gross up:T") == "1.3 ");
    CHECK(rounds("mistake action:hit") == "2.3 ");
    CHECK(rounds("mistake action:stand --game 2").empty());  // it is the same decision
    CHECK(rounds("hand:pair") == "2.1 2.2 ");                // one was split, and one had no decision
    CHECK(rounds("pair total:16 action:split") == "2.1 ");
    CHECK(rounds("hand:soft,pair") == "1.1 2.1 2.2 ");
    CHECK(rounds("pair mistake").empty());
    CHECK_THAT(sandbox.output("blackjack find mistake:real --game 1"),
               mentions("?  Real mistake: stood on 12 against 2"));
    CHECK(json_lines(sandbox.output(
              "blackjack export --table decisions --grade --format jsonl --game 1"))[0]["severity"] == "gross");
}

}  // namespace blackjack::test
