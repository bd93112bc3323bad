// `play --coach`, `review --game all`, and finding mistakes.
#include <blackjack/grading.hpp>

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
               mentions("You stand on soft 17.\n  ?? Big mistake: stood on soft 17 against 9; hitting was worth "
                        "2.73 chips more.\n  Dealer reveals") &&
                   mentions("?  Medium mistake: stood on 12 against 2") &&
                   mentions("?! Small mistake: stood on 16 against 10") &&
                   mentions("✓  Best: stood on 19 against 7.") &&
                   mentions("Accuracy 25.0%: 1 of 4 decisions were right by basic strategy. 1 big, 1 medium and 1 "
                            "small mistakes") &&
                   mentions("The costliest was in round 1"));
    CHECK_THAT(lines_of(shown).back(), mentions("Receipt: "));
}

TEST_CASE("without the coach only a person is told anything and only at the end") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.output(R"(printf 's\ns\n' | )" + four_hands),
               mentions("Accuracy 0.0%") && mentions("Big mistake") && !mentions("Medium mistake"));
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

TEST_CASE("flawless basic strategy has no mistake in any command unless it is held to perfect play") {
    const Sandbox sandbox;
    const bool is_perfect = GENERATE(false, true);
    const std::string against = is_perfect ? " --against perfect" : "";
    const auto is_mistake = [](const Json& grade) { return grade.value("severity", "none") != "none"; };
    const auto json_of = [&](const std::string& call) {
        return json_lines(sandbox.output("blackjack " + call + against));
    };
    const std::int64_t mistakes = is_perfect ? 7 : 0;
    CHECK(std::ranges::count_if(json_of("play --rules casino --seed d1 --strategy basic --rounds 150 --coach --json"),
                                is_mistake) == mistakes);
    CHECK(std::ranges::count_if(json_of("export --table decisions --grade --format jsonl"), is_mistake) == mistakes);
    CHECK(std::ssize(json_of("find --json mistake")) == mistakes);
    CHECK(json_of("stats --json")[0]["total"]["mistake_count"] == mistakes);
    CHECK(json_of("review --json --game all")[0]["total"]["mistake_count"] == mistakes);
    const Json review = json_of("review --json")[0];
    CHECK(review["mistake_count"] == mistakes);
    CHECK(review["exception_count"] == 7 - mistakes);
    CHECK(review["against"] == (is_perfect ? "perfect" : "basic"));
    CHECK(json_of("stats --json")[0]["tests"] ==
          Json::parse(sandbox.output("blackjack stats --json --against dealer"))["tests"]);
}

TEST_CASE("where the cards seen change the best play it is said why and neither play is a mistake") {
    const Sandbox sandbox;
    // A round of nine low cards leaves 16 tens in 40; then 19 meets an ace.
    const std::string ace_up =
        "blackjack play --coach --rules casino --set decks=1 --rounds 2 --cards '2 2 3 3 4 4 5 5 6  9 A 8 7' "
        "--actions ";
    const std::string why =
        "Basic strategy says decline. Here insuring is worth 0.10 chips more, because the cards seen left more tens "
        "than usual: 40.0% of the shoe, not 32.7%.";
    CHECK_THAT(sandbox.output(ace_up + "'h h s n s'"),
               mentions("Right: declined to insure 17 against A.\n     " + why));
    CHECK_THAT(sandbox.output("blackjack review"), mentions("Not mistakes: ") && mentions(why));
    CHECK_THAT(sandbox.output("blackjack find mistake:none action:decline"), mentions(why));
    CHECK_THAT(sandbox.output(ace_up + "'h h s i s'"), mentions("Best: insured 17 against A.\n     " + why));
    CHECK_THAT(sandbox.output(ace_up + "'h h s n s' --against hi-lo"),
               mentions("Medium mistake: declined to insure") && mentions("--against 'hi-lo'"));

    // Here it is the hand's own cards, and no shoe.
    CHECK_THAT(
        sandbox.output(R"(printf 'h\n?\nh\n' | blackjack play --rules casino --cards '7 T 4 9 5 T')"),
        mentions("by the chart") && mentions("Here standing is worth 0.01 chips more, because of these very cards"));
}

TEST_CASE("whoever follows a chart or a plan makes no mistake against it") {
    const Sandbox sandbox;
    sandbox.output("blackjack chart --strategy dealer --format csv > mine.csv; cp \"$ROOT/tests/cases/hi-lo.toml\" .");
    const std::string strategy = GENERATE("mine.csv", "hi-lo", "hi-lo.toml");
    sandbox.output("blackjack play --rules casino --set decks=2 --seed 1 --rounds 300 --bet 1 --strategy " + strategy);
    const Json review = Json::parse(sandbox.output("blackjack review --json --against " + strategy));
    CHECK(review["mistake_count"] == 0);
    CHECK(Json::parse(sandbox.output("blackjack review --json"))["mistake_count"] > 0);
    // What a poor chart loses is no bad luck.
    const Json odds = Json::parse(sandbox.output("blackjack odds --json --rules casino --set decks=2 --strategy " +
                                                 (strategy == "mine.csv" ? strategy : "basic")));
    CHECK_THAT(review["edge"].get<double>(), near(30'000 * odds["ev"].get<double>(), 1e-6));
}

TEST_CASE("a yardstick that cannot be used is refused before any card is dealt") {
    const Sandbox sandbox;
    sandbox.write("bad.csv", "no chart");
    for (const std::string call : {"--against nonsense", "--against bad.csv", "--rules duel --against hi-lo"})
        CHECK(sandbox.run("blackjack play --actions '' " + call).status == 2);
    CHECK(sandbox.output("ls") == "bad.csv\n");
    CHECK_THAT(sandbox.run("blackjack export --against perfect").err, mentions("--grade"));
    CHECK_THAT(sandbox.run("blackjack play --rules duel --strategy dealer; blackjack stats --against hi-lo").err,
               mentions("is for play against a dealer") && mentions("--game"));
}

TEST_CASE("review of all games gives the accuracy of each and the mistakes that are repeated") {
    const Sandbox sandbox;
    sandbox.output(four_hands + "--actions ssss\n" + four_hands + "--actions ssss\n" +
                   "blackjack play --rules casino --cards 'T T 6 9 T' --actions h; blackjack play --actions ''");
    const std::string shown = sandbox.output("blackjack review --game all");
    CHECK_THAT(shown, mentions("4    25.0%      1      1      1") && mentions("1   100.0%") &&
                          mentions("?! 16 against a ten: stood 2 times of 3") &&
                          mentions("?? soft 17 against 9: stood 2 times of 2, costing 5.47; hitting was better") &&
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
    CHECK(rounds("mistake:big") == "1.1 ");
    CHECK(rounds("mistake:slight,gross up:T") == "1.3 ");
    CHECK(rounds("mistake action:hit") == "2.3 ");
    CHECK(rounds("mistake action:stand --game 2").empty());  // it is the same decision
    CHECK(rounds("hand:pair") == "2.1 2.2 ");                // one was split, and one had no decision
    CHECK(rounds("pair total:16 action:split") == "2.1 ");
    CHECK(rounds("hand:soft,pair") == "1.1 2.1 2.2 ");
    CHECK(rounds("pair mistake").empty());
    CHECK_THAT(sandbox.output("blackjack find mistake:real --game 1"),
               mentions("?  Medium mistake: stood on 12 against 2"));
    CHECK(json_lines(sandbox.output(
              "blackjack export --table decisions --grade --format jsonl --game 1"))[0]["severity"] == "gross");
}

TEST_CASE("the values of actions are in chips, at the prompt and in a review") {
    const Sandbox sandbox;
    CHECK_THAT(
        sandbox.output(R"(printf '?\ns\n' | blackjack play --rules casino --bet 100 --cards "T T 6 7" --rounds 1)"),
        mentions("hit        -53.47  best"));
    CHECK_THAT(sandbox.output("blackjack review --round 1"), mentions("stand      -54.10"));
}

TEST_CASE("the command to resume keeps the coach") {
    CHECK_THAT(Sandbox().output(R"(blackjack play --coach --against perfect --cards "T T 6 7" </dev/null)"),
               mentions("blackjack play --resume --game 1 --coach --against 'perfect'\n"));
}

}  // namespace blackjack::test
