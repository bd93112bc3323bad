#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("odds reports a decision or a whole round") {
    const Sandbox sandbox;
    const Json decision = Json::parse(sandbox.output("blackjack odds --json --hand '8 8' --dealer 7"));
    CHECK(decision["best"] == "hit");
    CHECK_THAT(decision["actions"]["stand"].get<double>(), near(-0.48488989267206883, 1e-9));
    CHECK_THAT(sandbox.output("blackjack odds"), mentions("-0.045414"));
}

TEST_CASE("simulate has the totals of the recorded game on any number of threads") {
    const Sandbox sandbox;
    sandbox.output("blackjack chart --rules casino --format csv > chart.csv");
    const std::string game = GENERATE(
        "--strategy basic --rounds 30000", "--rules casino --strategy chart.csv --rounds 30000",
        "--rules duel --strategy dealer --rounds 2000", "--rules casino --set decks=1 --strategy perfect --rounds 200");
    const Json recorded = Json::parse(
        sandbox.output("blackjack play --seed 7 " + game + " > /dev/null; blackjack games --json"))["games"][0];
    for (const std::string threads : {"1", "2", "5"}) {
        const Json simulated =
            Json::parse(sandbox.output("blackjack simulate --json --seed 7 " + game + " --threads " + threads));
        for (const char* key : {"rounds", "wins", "losses", "pushes", "net"}) CHECK(simulated[key] == recorded[key]);
    }
}

TEST_CASE("classic by the basic chart is worth what an independent simulator found") {
    const Sandbox sandbox;
    const Json result = Json::parse(sandbox.output("blackjack simulate --json --seed 1 --rounds 40000000"));
    CHECK_THAT(result["standard_error"].get<double>(), near(0.000151, 0.000001));
    CHECK_THAT(result["ev"].get<double>(), near(-0.0458, 0.0005));
}

TEST_CASE("review lists the costliest mistakes and splits the result three ways") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --rules casino --bet 10 --rounds 3 --cards 'A 9 6 T  T 6 T T 5  T 7 9 T' --actions 's h s'");
    CHECK_THAT(sandbox.output("blackjack review"),
               mentions("3 decisions, 2 mistakes") &&
                   mentions("round 1: stood on soft 17 against 9; hitting was worth 2.73 more"));
    const Json review = Json::parse(sandbox.output("blackjack review --json"));
    CHECK(review["grades"][0]["round"] == 2);
    CHECK_THAT(review["edge"].get<double>(), near(3000 * -0.0040287023611541364, 1e-6));
    CHECK_THAT(review["mistakes"].get<double>(),
               near(-review["grades"][0]["cost"].get<double>() - review["grades"][1]["cost"].get<double>(), 1e-6));
    CHECK_THAT(review["edge"].get<double>() + review["mistakes"].get<double>() + review["luck"].get<double>(),
               near(-1000, 1e-6));
}

}  // namespace blackjack::test
