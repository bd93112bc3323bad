#include <set>
#include <utility>

#include <blackjack/event.hpp>
#include <blackjack/narration.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

constexpr const char* two_rounds = "cp \"$ROOT/tests/cases/sealed-log.jsonl\" game.jsonl; chmod u+w game.jsonl\n";
constexpr const char* unseal = R"(sed -E 's/,"seal":"[0-9a-f]+"//')";

}  // namespace

TEST_CASE("import adds a game once and then only its new rounds") {
    const Sandbox sandbox;
    const auto import = [&](const std::string& log) {
        return Json::parse(sandbox.output("blackjack import --db copy.db --json " + log));
    };
    sandbox.output(
        "blackjack play --seed 42 --actions h; blackjack export > short.jsonl; cp blackjack.db fork.db\n"
        "blackjack play --resume --rounds 2 --actions hs; blackjack export > long.jsonl\n"
        "blackjack play --db fork.db --resume --actions s; blackjack export --db fork.db > fork.jsonl");
    CHECK(import("short.jsonl")["events_added"] == 8);
    CHECK(import("short.jsonl")["events_added"] == 0);
    const Json grown = import("- < long.jsonl");
    CHECK(grown["game"] == 1);
    CHECK(grown["rounds_added"] == 2);
    CHECK(import("short.jsonl")["events_added"] == 0);
    CHECK(import("fork.jsonl")["game"] == 2);
    CHECK(import("fork.jsonl")["new"] == false);
    CHECK(sandbox.output("blackjack export --db copy.db --game 1") == sandbox.read("long.jsonl"));
}

TEST_CASE("import seals an unsealed log and stores nothing of a faulty one") {
    const Sandbox sandbox;
    sandbox.output(two_rounds);
    for (const auto& [edit, place] : std::initializer_list<std::pair<std::string, std::string>>{
             {"sed 's/\"2S\"/\"3S\"/'", "bad.jsonl:19"},
             {"sed '11s/,\"seal.*/}/'", "bad.jsonl:11"},
             {"sed '1s/,\"seal.*/}/'", "bad.jsonl:11"},
             {"sed '21s/b340/b341/'", "bad.jsonl:21"},
             {"head -n 18", "bad.jsonl:18"},
             {"sed '8s/}/,\"x\":1}/'", "bad.jsonl:8"},
             {"sed '8s/}/,\"face_down\":false}/'", "bad.jsonl:8"},
             {"head -c -20", "bad.jsonl:21"}}) {
        INFO(edit);
        const Result result = sandbox.run(edit + " game.jsonl > bad.jsonl; blackjack import bad.jsonl");
        CHECK(result.status == 1);
        CHECK_THAT(result.err, mentions(place));
        CHECK_FALSE(std::filesystem::exists(sandbox / "blackjack.db"));
    }
    CHECK_THAT(sandbox.output(std::string(unseal) + " game.jsonl | blackjack import -"),
               mentions("unsealed") && mentions("21:b34063a22f05"));
}

TEST_CASE("an excerpt is a one-round stacked game that gives away nothing else") {
    const Sandbox sandbox;
    sandbox.output(std::string(two_rounds) +
                   "blackjack import game.jsonl; blackjack export --round 2 > bug.jsonl; blackjack verify bug.jsonl");
    const auto lines = json_lines(sandbox.read("bug.jsonl"));
    CHECK(lines.size() == 12);
    CHECK(lines[0]["seed"] == "excerpt");
    CHECK(lines[0]["stacked"] == Json{"TS", "KD", "QC", "6H", "2S"});
    CHECK(lines[0]["origin"] ==
          Json{{"round", 2}, {"receipt", "21:b34063a22f051ea8e76779776551814c84f032eeacf5a8ba67cee26ac71681d3"}});

    sandbox.output("blackjack import \"$ROOT/tests/logs/shoe-runs-out-and-is-refilled.jsonl\"");
    const Json refill = Json::parse(sandbox.output("blackjack export | grep refill"));
    CHECK_THAT(sandbox.output("blackjack export --round " + refill["round"].dump() +
                              " | tee bug.jsonl; blackjack verify bug.jsonl"),
               !mentions("refill"));
    CHECK(sandbox.run("blackjack play --seed 42 --actions ''; blackjack export --round 1").status == 2);
}

TEST_CASE("a round that does not match its seal is never passed on as sound") {
    const Sandbox sandbox;
    const std::string edit = GENERATE("UPDATE events SET card = '3S'", "DELETE FROM events");
    sandbox.output(std::string(two_rounds) +
                   "blackjack import game.jsonl; sqlite3 blackjack.db \"DROP TRIGGER events_no_update; DROP TRIGGER "
                   "events_no_delete; " +
                   edit + " WHERE seq = 19\"");
    for (const std::string command :
         {"export --round 2", "export --format csv", "review", "replay", "replay --round 2"}) {
        const Result result = sandbox.run("blackjack " + command);
        CHECK(result.status == 1);
        CHECK_THAT(result.err, mentions("round 2 does not match its seal"));
    }
    CHECK(sandbox.run("blackjack export --round 1; blackjack replay --round 1").err.empty());
}

TEST_CASE("replay and review read a log") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.output(std::string(two_rounds) + "blackjack replay game.jsonl; blackjack review game.jsonl"),
               mentions("20 beats 18") && mentions("3 decisions"));
    CHECK_THAT(sandbox.run("sed -i '8s/9H/9X/' game.jsonl; blackjack replay game.jsonl").err, mentions("game.jsonl:8"));
    CHECK(sandbox.output("ls -A") == "game.jsonl\n");
}

TEST_CASE("regress shows the first difference and ignores seals and times") {
    const Sandbox sandbox;
    sandbox.output(std::string(two_rounds) +
                   "sed -i 's/2023-11/1999-01/; 12s/\"at\":\"[^\"]*\"/\"at\":\"noon\"/; 11s/fafe/x/' game.jsonl; "
                   "blackjack regress .");
    const Result result = sandbox.run(R"(sed -i '21s/"win"/"push"/' game.jsonl; blackjack regress game.jsonl)");
    CHECK(result.status == 1);
    CHECK_THAT(result.out, mentions("game.jsonl:21: round 2: a tie is now a win on totals") &&
                               mentions("Dealer hits: 16 is below 17"));
    const Json found = Json::parse(sandbox.run("blackjack regress game.jsonl --json").out)["logs"].at(0);
    CHECK_THAT(text(found["recorded"]),
               mentions(R"({"seq":21,"round":2,"kind":"settle","seat":"player","outcome":"push")"));
    CHECK_THAT(text(found["expected"]),
               mentions(R"({"seq":21,"round":2,"kind":"settle","seat":"player","outcome":"win")"));
    CHECK(sandbox.run("mkdir empty; blackjack regress empty").status == 2);
    CHECK(sandbox.run("blackjack regress missing").status == 2);
    CHECK_THAT(sandbox.output("blackjack play --strategy dealer; blackjack regress blackjack.db"),
               mentions("1 passed, 0 failed"));
    CHECK(sandbox.run("blackjack regress blackjack.db --update").status == 2);
}

TEST_CASE("regress re-records a log after a change of rule and says what changed") {
    const Sandbox sandbox;
    sandbox.output(std::string(two_rounds) + R"(sed -i 's/"stand_on":17/"stand_on":16/' game.jsonl)");
    CHECK(sandbox.run("blackjack regress game.jsonl").status == 1);
    CHECK_THAT(sandbox.output("blackjack regress game.jsonl --update"), mentions("1 of 2 rounds changed"));
    CHECK_THAT(sandbox.output("blackjack verify game.jsonl"), mentions("20 events"));
    CHECK(sandbox.output("ls -A") == "game.jsonl\n");
}

TEST_CASE("a re-recorded log keeps its comments where they were and its mode") {
    const Sandbox sandbox;
    sandbox.output(std::string(two_rounds) + R"(chmod 600 game.jsonl
        sed -i -e 's/"stand_on":17/"stand_on":16/' -e '1i Bug 7\n```json' -e '12i\\n# round two' -e '19i # the draw' \
               -e '21i\  # the payout' -e '$a ```\n# the end' game.jsonl)");
    sandbox.output(R"(blackjack regress game.jsonl --update; blackjack verify game.jsonl)");
    CHECK(sandbox.output(R"(grep -nv '^{' game.jsonl; stat -c %a game.jsonl)") ==
          "1:Bug 7\n2:```json\n14:\n15:# round two\n23:# the draw\n25:  # the payout\n27:```\n28:# the end\n600\n");
    CHECK_THAT(sandbox.run("cat game.jsonl | blackjack regress --update -").err, mentions("no ordinary file"));
}

TEST_CASE("an update never loses a time that it cannot read") {
    const Sandbox sandbox;
    sandbox.output(std::string(two_rounds) + "sed -i '12s/20Z/20+01:00/' game.jsonl; cp game.jsonl kept.jsonl");
    CHECK_THAT(sandbox.run("blackjack regress --update game.jsonl").err,
               mentions("game.jsonl:12") && mentions("would be lost"));
    CHECK(sandbox.read("game.jsonl") == sandbox.read("kept.jsonl"));
}

TEST_CASE("an update seals afresh a log that was edited and still passes") {
    const Sandbox sandbox;
    const std::string edit = GENERATE(R"(s/"penetration":80/"penetration":70/)", "12s/2023/1999/",
                                      R"(1s/,"seal":"[0-9a-f]*"//)", R"(11s/"seal":"/&x/)");
    sandbox.output(std::string(two_rounds) + "sed -i '" + edit + "' game.jsonl; blackjack regress game.jsonl");
    CHECK(sandbox.run("blackjack verify game.jsonl").status == 1);
    CHECK_THAT(sandbox.output("blackjack regress --update game.jsonl"),
               mentions("sealed afresh") && mentions("1 updated"));
    CHECK_THAT(sandbox.output("blackjack verify game.jsonl"), mentions("every seal matches"));

    const std::string inode = sandbox.output("stat -c %i game.jsonl");
    CHECK_THAT(sandbox.output("blackjack regress --update game.jsonl"), mentions("1 passed, 0 updated"));
    CHECK(sandbox.output("stat -c %i game.jsonl") == inode);
}

TEST_CASE("the recorded logs cover each kind of event and each reason") {
    const Sandbox sandbox;
    std::set<std::string> seen;
    for (const Json& event : json_lines(sandbox.output("cat \"$ROOT\"/tests/logs/*.jsonl | grep '^{'"))) {
        seen.insert({"kind " + text(event["kind"]), "reason " + event.value("reason", "")});
    }
    for (const std::string_view kind : Names<Kind>::all) CHECK(seen.contains("kind " + std::string(kind)));
    for (const std::string_view reason : Names<Reason>::all) CHECK(seen.contains("reason " + std::string(reason)));
}

TEST_CASE("diff names the first event at which two records part") {
    const Sandbox sandbox;
    sandbox.output(std::string(two_rounds) +
                   "export SOURCE_DATE_EPOCH=5; printf 'h\\nh\\ns\\n' | blackjack play --seed 42 --rounds 2\n"
                   "blackjack play --seed 42 --rounds 2 --actions hhh; blackjack play --seed 42 --actions hh");
    CHECK(sandbox.run("blackjack diff game.jsonl blackjack.db:1").status == 0);
    const Result result = sandbox.run("blackjack diff 1 2");
    CHECK(result.status == 1);
    CHECK_THAT(result.out, mentions("event 17, in round 2") && mentions("Player gets QC") &&
                               mentions("Player stands on 20") && mentions("Player hits 20"));
    CHECK(Json::parse(sandbox.run("blackjack diff --json blackjack.db game.jsonl").out)["seq"] == 12);
}

TEST_CASE("find matches rounds by each key") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --rules casino --rounds 4 --cards 'T K 6 9  A 5 6 T 4 3  A 7 K 2  8 6 8 T 3 T T 7' --actions "
        "'s h pds'\n"
        "SOURCE_DATE_EPOCH=1709251199 blackjack play --resume --strategy dealer");
    for (const auto& [query, rounds] : std::initializer_list<std::pair<std::string, std::string>>{
             {"outcome:lose total:16 up:T action:stand round:..4", "1"},
             {"soft total:17 action:hit round:<5", "2"},
             {"total:17 action:any round:..4", "2"},
             {"total:21 round:1-4", "234"},
             {"hand:hard total:21 round:1..4", "4"},
             {"reason:natural,dealer_bust round:<=4", "34"},
             {"action:split action:double", "4"},
             {"up:Q round:1", ""},
             {"card:AH round:..4", "3"},
             {"dealer:>21 round:..4", "4"},
             {"time:2024-02", "5"},
             {"time:22:10..22:15", "1234"},
             {"time:22:13", "1234"},
             {"time:22:13:21..22:20", ""},
             {"time:22:14..22:12", "5"},
             {"time:23:59..0:10", "5"},
             {"time:..2023-11-14T22:13 shoe:1", "1234"},
             {"shoe:2", ""}}) {
        std::string found;
        for (const Json& match : json_lines(sandbox.output("blackjack find --json '" + query + "'")))
            found += match["round"].dump();
        INFO(query);
        CHECK(found == rounds);
    }
    const Result bad = sandbox.run("blackjack find outcome:win totl:16");
    CHECK(bad.status == 2);
    CHECK_THAT(bad.err, mentions("\n  outcome:win totl:16\n              ^^^^^^^\n"));
}

TEST_CASE("terms about a hand must hold of the same hand") {
    // Eights are split twice: a doubled 11 loses with 13, a 20 of three cards wins, and 18 pushes.
    const Sandbox sandbox;
    sandbox.output("blackjack play --rules casino --cards '8 A 8 7  8 3 2  5 7  T' --actions 'n p p d h s s'");
    for (const char* query : {"total:11 action:double outcome:lose", "total:20 outcome:win", "action:hit outcome:win",
                              "pair action:split outcome:push", "action:decline action:split action:hit outcome:win",
                              "outcome:win,push action:stand total:18"}) {
        INFO(query);
        CHECK(lines_of(sandbox.output(std::string("blackjack find ") + query)).size() == 1);
    }
    for (const char* query : {"total:11 action:double outcome:win", "total:20 outcome:lose", "outcome:win outcome:lose",
                              "action:double action:hit", "action:stand outcome:lose", "mistake outcome:win"}) {
        INFO(query);
        CHECK(sandbox.output(std::string("blackjack find ") + query).empty());
    }
}

TEST_CASE("find lists each round of a long game once and in order") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer --rounds 35000; blackjack find round:1.. | cut -d ' ' -f 4 > found");
    CHECK(sandbox.run("seq -f %g: 35000 | cmp - found").status == 0);
}

TEST_CASE("exported CSV passes check and holds no formula") {
    const Sandbox sandbox;
    for (const std::string rules : {"classic", "duel", "casino"}) {
        sandbox.output("blackjack play --seed '=1+1,\"' --strategy basic --rounds 500 --rules " + rules +
                       "; blackjack export --format csv --all-cards > hands.csv");
        CHECK_THAT(sandbox.output("blackjack check hands.csv --rules " + rules), mentions("500 sound"));
        CHECK(lines_of(sandbox.read("hands.csv")).back().ends_with(R"(,"'=1+1,""")"));
    }
}

TEST_CASE("a false amount is told in chips by every command that shows it") {
    const Sandbox sandbox;
    sandbox.output(R"(blackjack play --rules casino --cards "A T K 7" --bet 5 --bankroll 200 --actions ""
        blackjack export > true.jsonl
        sed 's/"net":750/"net":100/' true.jsonl > paid.jsonl
        sed 's/"net":750/"net":-99999999999/' true.jsonl > absurd.jsonl
        sed 's/"bankroll":20000/"bankroll":30000/' true.jsonl > richer.jsonl)");
    for (const std::string command : {"verify paid.jsonl", "import paid.jsonl", "diff paid.jsonl true.jsonl"}) {
        CHECK_THAT(sandbox.run("blackjack " + command + " 2>&1").out,
                   mentions("settle: net 1 chip\n") && mentions("settle: net 7.50 chips\n"));
    }
    CHECK_THAT(sandbox.run("blackjack diff richer.jsonl true.jsonl").out, mentions("bankroll 300 chips"));
    CHECK_THAT(sandbox.run("blackjack verify absurd.jsonl").out, mentions("-999,999,999.99 chips"));
    CHECK_THAT(sandbox.run("blackjack replay paid.jsonl").err, mentions("the result +1 should be +7.50"));
    for (const std::string command : {"verify", "verify --json"})
        CHECK_THAT(sandbox.run("blackjack " + command + " paid.jsonl").out, mentions("the result +1 should be +7.50"));
    CHECK(move_in_words("bet 1000 0 250000") == "the bet of 10 / 0 / 2,500");
}

TEST_CASE("a game's CSV has its seed only if that is asked for") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed hush --strategy basic --rounds 3");
    CHECK_THAT(sandbox.output("blackjack export --format csv | tee hands.csv"), !mentions("hush"));
    CHECK_THAT(sandbox.output("blackjack check hands.csv"), mentions("3 sound"));
    CHECK_THAT(sandbox.output("blackjack export --format csv --all-cards"), mentions("hush"));
}

TEST_CASE("a log without its seals is not called verified") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.output(R"(blackjack play --strategy basic --rounds 3 >/dev/null
        blackjack export | sed -E 's/,"seal":"[0-9a-f]*"//' | blackjack verify -)"),
               mentions("nothing shows that the log is whole") && !mentions("Verified"));
}

}  // namespace blackjack::test
