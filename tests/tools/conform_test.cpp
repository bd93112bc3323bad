#include <set>

#include <blackjack/conformance.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::string other = R"(python3 "$ROOT/tests/scripts/other_blackjack.py" )";

void check_bugs_are_caught(std::size_t half) {
    const Sandbox sandbox;
    const std::vector<std::string> bugs = lines_of(sandbox.output(other + "--bugs"));
    REQUIRE(bugs.size() > 40);
    for (std::size_t index = half; index < bugs.size(); index += 2) {
        const std::size_t space = bugs[index].find(' ');
        INFO(bugs[index]);
        CHECK(sandbox
                  .run(fmt::format("blackjack conform {} -- {}{}", bugs[index].substr(space), other,
                                   bugs[index].substr(0, space)))
                  .status == 1);
    }
}

const std::string casino = "blackjack conform --rules casino ";

Json report_of(const Sandbox& sandbox, const std::string& flags, const std::string& quirks) {
    const Result result = sandbox.run(fmt::format("{} --json {} -- {}{}", casino, flags, other, quirks));
    INFO(result.err);
    Json report = Json::parse(result.out);
    CHECK(result.status == (report["ok"] ? 0 : 1));
    return report;
}

}  // namespace

TEST_CASE("conform catches each planted bug by its net alone: the first half", "[slow]") { check_bugs_are_caught(0); }
TEST_CASE("conform catches each planted bug by its net alone: the second half", "[slow]") { check_bugs_are_caught(1); }

TEST_CASE("a sound program passes in every part under all the rules that bugs are planted under", "[slow]") {
    const Sandbox sandbox;
    std::set<std::string> rule_sets{
        "--rules duel --set stand_on=21",
        "--rules european --set decks=1 --set charlie=5 --set early_surrender=all --set boxes=2"};
    for (const std::string& bug : lines_of(sandbox.output(other + "--bugs")))
        rule_sets.insert(bug.substr(bug.find(' ')));
    for (const std::string& rules : rule_sets)
        CHECK_THAT(sandbox.output(fmt::format("blackjack conform {} -- {}all-parts", rules, other)),
                   mentions(" 0 failed"));
}

TEST_CASE("the cases are the same every time and each is a round that the engine plays from its cards") {
    const char* rules_text =
        GENERATE("classic", "duel", "casino decks=1 surrender=true resplit_aces=true", "european charlie=5");
    const Rules rules = rules_of(rules_text);
    const std::vector<TestCase> suite = make_suite(rules);
    CHECK(suite.size() > 1000);
    CHECK(suite.size() <= 5000);
    CHECK(std::ranges::equal(suite, make_suite(rules), {}, &TestCase::events, &TestCase::events));
    for (std::size_t index = 0; index < suite.size(); index += 7) {
        const TestCase& test = suite[index];
        std::vector<Card> cards = test.cards();
        cards.insert(cards.end(), test.spares.begin(), test.spares.end());
        Played played(Setup{"x", rules, cards});  // it refuses more copies of a card than the shoe has
        played.play(StartRound{stakes_on(test.table)});
        for (const Action action : test.actions()) played.play(action);
        REQUIRE(played.state.table == test.table);
        REQUIRE(test.spares.size() == 12);
    }
}

TEST_CASE("conform names the likely cause and shows and saves its smallest round") {
    const Sandbox sandbox;
    const std::string conform = "blackjack conform --rules casino --save failures/new --junit report.xml ";
    const Result result = sandbox.run(conform + "-- " + other + "a-split-21-is-a-natural");
    CHECK(result.status == 1);
    CHECK_THAT(result.out, mentions("When a split hand has 21 in two cards") && mentions("splits") &&
                               mentions("in your game the player was paid") && mentions("and in ours is paid"));
    CHECK_THAT(
        sandbox.output(
            R"(python3 -c 'import xml.etree.ElementTree as x; print(x.parse("report.xml").find(".//failure").text)')"),
        mentions("in your game the player was paid"));

    const Json group =
        Json::parse(sandbox.run(conform + "--json -- " + other + "a-split-21-is-a-natural").out)["groups"].at(0);
    CHECK(sandbox.output("blackjack verify --json " + text(group["saved"])).starts_with(R"({"ok":true)"));
    CHECK(Json::parse(sandbox.output("blackjack conform --list " + text(group["saved"])))["expected"] ==
          group["smallest"]["expected"]);
}

TEST_CASE("each of two or three bugs has a group, whose example fails for that bug alone", "[slow]") {
    using Bugs = std::vector<std::string>;
    const Bugs bugs =
        GENERATE(Bugs{"only-equal-ranks-split", "a-split-21-is-a-natural"},
                 Bugs{"three-hands-at-most", "a-split-hand-doubles-for-nothing"},
                 Bugs{"hard-20-cannot-double", "three-hands-at-most", "three-sevens-pay-double"},
                 Bugs{"seven-cards-win", "only-equal-ranks-split", "three-sevens-pay-double"},
                 Bugs{"the-dealer-hits-soft-17", "the-dealer-wins-ties-at-17"},
                 Bugs{"a-split-hand-doubles-for-nothing", "insurance-follows-the-doubled-stake",
                      "a-doubled-bust-loses-one-stake"},
                 Bugs{"hard-20-cannot-double", "insurance-pays-even-money", "the-dealer-hits-soft-17"},
                 Bugs{"the-dealer-peeks-only-under-an-ace", "two-naturals-win", "a-natural-is-rounded-to-chips"},
                 Bugs{"the-dealer-pushes-with-22", "a-split-21-is-a-natural", "three-hands-at-most"});
    const Sandbox sandbox;
    const std::string all = fmt::format("{}", fmt::join(bugs, " "));
    const Json report = report_of(sandbox, "--save saved", all);
    std::set<std::string> shown;
    std::int64_t failed = 0;
    for (const Json& group : report["groups"]) {
        Bugs causes = bugs;
        std::erase_if(causes, [&](const std::string& bug) {
            return sandbox.run(fmt::format("blackjack conform {} -- {}{}", text(group["saved"]), other, bug)).status ==
                   0;
        });
        INFO(all << ": " << group["cause"]);
        CHECK(causes.size() == 1);
        CHECK(group["mismatches"][0]["part"] == group["part"]);
        shown.insert(causes.begin(), causes.end());
        failed += group["failed"].get<std::int64_t>();
    }
    CHECK(shown == std::set(bugs.begin(), bugs.end()));
    CHECK(report["failed"] == failed);
    CHECK(report["groups"].size() <= bugs.size() + 2);
}

TEST_CASE("one bug that shows in only some of its rounds is one group") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --rules casino --seed 1 --strategy basic --rounds 10000");
    const Json groups = Json::parse(
        sandbox.run("blackjack conform blackjack.db --json -- " + other + "the-dealer-hits-soft-17").out)["groups"];
    REQUIRE(groups.size() == 1);
    CHECK(groups[0]["cause"] == "the dealer has soft 17");
}

TEST_CASE("a wrong payout is not hidden by errors in the same kind of round") {
    const Sandbox sandbox;
    sandbox.write("both.py", R"(import json, sys
for case in map(json.loads, open("cases")):
    input()
    net = case["expected"]["net"]
    answer = {"error": "no"} if case["id"] % 10 else {"net": net + 1 if "split" in case["actions"] else net}
    print(json.dumps(answer), flush=True)
)");
    const std::string out = sandbox.run(casino + "--list > cases; " + casino + "-- python3 both.py").out;
    CHECK(out.starts_with("When the player splits, the payout is wrong"));
    CHECK_THAT(out, mentions("your game gives an error") && mentions("could not play it: no"));
}

TEST_CASE("skips are counted by reason, and nothing but skips is a failure") {
    const Sandbox sandbox;
    const Json report = report_of(sandbox, "--junit report.xml", "skips-splits a-split-21-is-a-natural");
    const std::int64_t splits = std::stoll(sandbox.output(casino + R"(--list | grep -c '"actions":[^]]*split')"));
    CHECK(report["ok"]);
    CHECK(report["skips"] == Json::array({{{"reason", "it has no splits"}, {"cases", splits}}}));
    CHECK(report["passed"] == report["cases"].get<std::int64_t>() - splits);
    CHECK(junit_summary(sandbox, "report.xml") == "2 tests: 1 skipped");

    const Result none = sandbox.run(
        casino + R"(--junit report.xml --known new --update -- sed -uE 's/..id":([0-9]+).*/{"skip":"\\u001b<\1"}/')");
    CHECK(none.status == 1);
    CHECK_THAT(none.out, mentions("nothing was tested") && mentions("Skipped 1 case: \\x1b<1\n") &&
                             mentions("Skipped 4,991 cases: other reasons") &&
                             mentions("0 passed, 0 failed, 5,000 skipped"));
    CHECK(junit_summary(sandbox, "report.xml") == "11 tests: 1 failure, 10 skipped");
    CHECK_FALSE(std::filesystem::exists(sandbox / "new"));
}

TEST_CASE("whole chips excuse rounding and no other wrong payout") {
    const Sandbox sandbox;
    const std::string rounds = "a-natural-is-rounded-to-chips surrender-is-rounded-to-chips";
    CHECK_THAT(sandbox.run(casino + "-- " + other + rounds).out, mentions("--whole-chips would accept"));
    const Json report = report_of(sandbox, "--set surrender=true --whole-chips", rounds);
    CHECK(report["ok"]);
    CHECK(report["rounded"] > 50);
    CHECK_FALSE(report_of(sandbox, "--set natural_pays=6:5 --whole-chips", "six-to-five-pays-three-to-two")["ok"]);

    sandbox.output("blackjack play --rules casino --bet 5 --cards 'A 9 K 7' --actions ''");
    for (const auto& [net, status] : {std::pair(600, 1), {700, 0}, {720, 1}, {750, 0}, {800, 0}, {900, 1}})
        CHECK(sandbox.run(fmt::format(R"(blackjack conform blackjack.db --whole-chips -- yes '{{"net":{}}}')", net))
                  .status == status);
}

TEST_CASE("known differences pass, and any new one fails, even in the same kind of round") {
    const Sandbox sandbox;
    const std::string old_bugs = "a-natural-is-rounded-to-chips only-equal-ranks-split ";
    CHECK_THAT(sandbox.run(casino + "--known known.jsonl -- " + other).err, mentions("add --update"));
    const Json first = report_of(sandbox, "--known known.jsonl --update", old_bugs);
    CHECK(first["ok"]);
    CHECK_THAT(sandbox.read("known.jsonl"), mentions("# When two unlike cards worth ten are split"));
    const Json again = report_of(sandbox, "--known known.jsonl --junit report.xml", old_bugs);
    CHECK(again["ok"]);
    CHECK(again["known"] == first["failed"]);
    CHECK(junit_summary(sandbox, "report.xml") == "2 tests: 1 skipped");

    // Some of these cases are known, but with another wrong answer.
    const Json worse = report_of(sandbox, "--known known.jsonl", old_bugs + "a-suited-natural-pays-double");
    CHECK(worse["failed"] == report_of(sandbox, "", "a-suited-natural-pays-double")["failed"]);
    CHECK_FALSE(report_of(sandbox, "--known known.jsonl --set decks=8", old_bugs)["ok"]);

    sandbox.output("sed -i '1i # on purpose' known.jsonl; blackjack conform --known known.jsonl --update -- " + other +
                   "two-busts-push");
    CHECK(report_of(sandbox, "--known known.jsonl --update", old_bugs + "skips-splits")["gone"] == 0);
    const Json mended = report_of(sandbox, "--known known.jsonl --update", "a-natural-is-rounded-to-chips");
    CHECK(mended["gone"].get<int>() + mended["known"].get<int>() == first["failed"]);
    CHECK_THAT(sandbox.read("known.jsonl"),
               mentions("# on purpose\n") && mentions("classic") && !mentions(R"("error")"));
}

TEST_CASE("a file that is not of known differences is refused and kept") {
    const Sandbox sandbox;
    for (const auto& [content, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"my notes\n", "not a file of known differences"},
             {"# a log\n{\"seq\":1}\n", "known:2: it is no known difference"},
             {R"({"rules":"casino, deks=2","stake":100,"player":"","dealer":"","actions":"","theirs":""})",
              "'deks'"}}) {
        sandbox.write("known", content);
        CHECK_THAT(sandbox.run("blackjack conform --known known --update -- " + other).err, mentions(cause));
        CHECK(sandbox.read("known") == content);
    }
}

TEST_CASE("conform compares all that is given") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --cards 'TS TH 9S 7D' --actions s");
    const auto parts_wrong = [&](const std::string& answer) {
        sandbox.write("answer", answer + "\n");
        const Json report = Json::parse(
            sandbox.run("blackjack conform blackjack.db --json -- sh -c 'read case; echo; cat answer'").out);
        std::string parts;
        for (const Json& group : report["groups"]) {
            for (const Json& mismatch : group["mismatches"]) parts += text(mismatch["part"]) + " ";
        }
        return parts;
    };
    CHECK(parts_wrong(R"({"net":100.0,"player":[["10s","9"]],"dealer":["TH","7D"],"legal":[["stand","hit"]],"note":1})")
              .empty());
    CHECK(parts_wrong(R"({"net":1,"player":["TS","9S"],"dealer":["TH","7S"],"legal":[["hit","stand","double"]]})") ==
          "net player dealer legal ");
    CHECK(parts_wrong(R"({"net":"100"})") == "net ");
    CHECK(parts_wrong(R"({})") == "net ");
    CHECK(parts_wrong(R"({"net":100,"error":"<no>"})") == "error ");
}

TEST_CASE("a recorded table gives a case for each staked box played alone") {
    const Sandbox sandbox;
    const std::string logs =
        R"("$ROOT"/tests/cases/tables/{three-boxes,original-bets-early-surrender}.jsonl "$ROOT"/tests/cases/fair/game.jsonl)";
    std::int64_t recorded = 0;
    for (const Json& event : json_lines(sandbox.output("cat " + logs))) recorded += event.value("net", 0);
    std::int64_t expected = 0;
    for (const Json& test : json_lines(sandbox.output("blackjack conform --list " + logs)))
        expected += test["expected"]["net"].get<std::int64_t>();
    CHECK(expected == recorded);
    CHECK_THAT(sandbox.output("blackjack conform " + logs + " -- " + other + "all-parts"), mentions(" 0 failed"));
    CHECK(sandbox.run("blackjack conform --list --rules casino " + logs).status == 2);
}

TEST_CASE("a program that does not answer is status 2 and is not left running", "[slow]") {
    const Sandbox sandbox;
    for (const auto& [command, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"", "after two dashes"},
             {"-- ./absent", "cannot start './absent'"},
             {"-- sh -c 'exit 3'", "exited with status 3"},
             {"-- yes hello", "'hello' is not a JSON object"},
             {R"(-- yes '{"id":1,"net":0}')", "at case 2, the answer is to case 1"},
             {R"(-- yes '{"net":99999999999999999999}')", "beyond 64 bits"},
             {"-- cat /dev/zero", "more than 1 MiB"},
             {"-- sh -c 'sleep 100 & echo $! > child; wait'", "no answer for 10 seconds"}}) {
        const Result result = sandbox.run("blackjack conform --junit report.xml " + command);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions(cause));
    }
    CHECK_THAT(sandbox.read("report.xml"), mentions(R"(errors="1")"));
    CHECK(eventually([&] { return sandbox.run("grep -qs 'sleep) S' /proc/$(cat child)/stat").status != 0; }));
}

TEST_CASE("a byte-order mark before an answer is passed over") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --cards 'T 9 T T' --actions s");
    CHECK(sandbox.output(R"(blackjack conform blackjack.db -- yes $'\xef\xbb\xbf{"net":100}')") ==
          "1 case: 1 passed, 0 failed\n");
}

TEST_CASE("a folder of tests gives its rounds as cases") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 1 --strategy basic --rounds 50; blackjack export --tests suite; mkdir none");
    CHECK(lines_of(sandbox.output("blackjack conform --list suite")).size() ==
          lines_of(sandbox.output("ls suite")).size());
    CHECK_THAT(sandbox.run("blackjack conform --list none").err, mentions("holds no logs"));
}

}  // namespace blackjack::test
