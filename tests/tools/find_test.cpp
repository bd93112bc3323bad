// What a support desk asks `find` and `replay`.
#include <blackjack/text.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

/// "1.2 3.1": each match's game and round.
std::string found(const Sandbox& sandbox, const std::string& query, const std::string& environment = "") {
    std::string places;
    for (const Json& match : json_lines(sandbox.output(environment + " blackjack find --json " + query)))
        places += (places.empty() ? "" : " ") + match["game"].dump() + "." + match["round"].dump();
    return places;
}

}  // namespace

TEST_CASE("find takes a bet and a net in chips and a game's number") {
    const Sandbox sandbox;
    sandbox.output(R"(play() { blackjack play --rules casino --bet $1 --cards "$2" --actions "$3"; }
        play 5 'A 9 K 7' ''; play 25 '6 6 5 T 9 T' d; play 10 'T T 6 9' s; play 10 'T T 6 9' '')");
    CHECK(found(sandbox, "bet:25") == "2.1");
    CHECK(found(sandbox, "bet:5-10") == "1.1 3.1 4.1");
    CHECK(found(sandbox, "net:7.50") == "1.1");
    CHECK(found(sandbox, "net:+50,-10") == "2.1 3.1");
    CHECK(found(sandbox, "'net:<=0'") == "3.1");  // an open round has no net
    CHECK(found(sandbox, "net:-10..7.49") == "3.1");
    CHECK(found(sandbox, "game:2..3 bet:10") == "3.1");
    CHECK(found(sandbox, "game:1,4") == "1.1 4.1");
    CHECK(sandbox.output("blackjack find game:2") ==
          "game 2 round 1: 6S 5S 9S against 6H TS TH: win (dealer_bust), net +50, bet 25 (stacked), 2023-11-14 22:13 "
          "UTC\n");
    CHECK_THAT(sandbox.output("blackjack export --tests suite game:3 --json"), mentions(R"("rounds":1,)"));
    for (const char* bad : {"bet:ten", "net:1.000", "net:1e30", "game:abc", "3/1/2025"}) {
        const Result result = sandbox.run(std::string("blackjack find ") + bad);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions(bad) && mentions("expected"));
    }
}

TEST_CASE("find takes a game's id or link and a receipt") {
    const Sandbox sandbox;
    sandbox.output(R"(blackjack keygen house.pem
        for n in 1 2; do blackjack play --house-key house.pem --strategy basic --rounds 2 > $n.txt; done)");
    const std::vector<Json> log = json_lines(sandbox.output("blackjack export --game 1"));
    const std::string id = text(log[0]["salt"]);
    for (const std::string& query :
         {id, upper_case(id), "game:" + id, "'http://a.example:8021/#watch=" + id + "&rounds'",
          "http://a.example/api/games/" + id + "/log", "1:" + text(log[0]["seal"])})
        CHECK(found(sandbox, query) == "1.1 1.2");
    CHECK(found(sandbox, "$(tail -n 1 2.txt)") == "2.2");
    CHECK(found(sandbox, log.back()["seq"].dump() + ":" + text(log.back()["seal"])) == "1.2");
    CHECK(found(sandbox, "7:" + std::string(64, '0')).empty());
    CHECK(found(sandbox, std::string(32, '0')).empty());
    CHECK_THAT(sandbox.run("blackjack find 7:" + std::string(63, '0')).err, mentions("is not a receipt"));
    CHECK_THAT(sandbox.run("blackjack find 21:b34063a2...").err, mentions("is not a receipt"));
}

TEST_CASE("find reads plain dates and all times by the local clock unless told UTC") {
    const Sandbox sandbox;
    // In Berlin: Saturday 29 March 2025 at 23:30; and, summer time having begun, Sunday at 00:30 and Monday at 00:30.
    sandbox.output(
        "for at in 1743287400 1743291000 1743373800; do SOURCE_DATE_EPOCH=$at blackjack play --strategy dealer; done");
    const std::string berlin = "TZ=CET-1CEST,M3.5.0,M10.5.0/3 SOURCE_DATE_EPOCH=1743415200";  // Monday noon
    CHECK(found(sandbox, "today", berlin) == "3.1");
    CHECK(found(sandbox, "Yesterday", berlin) == "2.1");
    CHECK(found(sandbox, "yesterday --utc", berlin) == "3.1");
    CHECK(found(sandbox, "saturday", berlin) == "1.1");
    CHECK(found(sandbox, "time:sunday..today", berlin) == "2.1 3.1");
    CHECK(found(sandbox, "2025-03-30", berlin) == "2.1");
    CHECK(found(sandbox, "0:30", berlin) == "2.1 3.1");
    CHECK(found(sandbox, "time:22:30 --utc", berlin) == "1.1 3.1");
    CHECK(found(sandbox, "time:2025-03-29T22:30Z", berlin) == "1.1");
    CHECK_THAT(sandbox.output(berlin + " blackjack find round:1"),
               mentions("2025-03-29 23:30 CET") && mentions("2025-03-31 00:30 CEST"));
    for (const char* command : {" blackjack games", " blackjack replay", " blackjack review --game all"}) {
        CHECK_THAT(sandbox.output(berlin + command), mentions("2025-03-31 00:30"));
        CHECK_THAT(sandbox.output(berlin + command + " --utc"), mentions("2025-03-30 22:30"));
    }
    CHECK_THAT(sandbox.output("TZ='<+04>-4' blackjack find game:1"), mentions("02:30 UTC+04"));
}

TEST_CASE("a replayed round ends with its statement") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --rules casino --bet 5 --bankroll 100 --cards 'A A A 9 T T' --actions ip");
    CHECK_THAT(sandbox.output("blackjack replay --round 1"),
               mentions("Player: staked 5, added 7.50, won +7.50, returned 20\nBalance 100 before, 107.50 after\n"));
    CHECK_THAT(sandbox.output("blackjack review --round 1"), mentions("a pair of aces"));
    CHECK_THAT(sandbox.run("blackjack report --box 2").err, mentions("there is no box 2"));
}

}  // namespace blackjack::test
