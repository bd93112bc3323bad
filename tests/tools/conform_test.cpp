#include <set>

#include <blackjack/conformance.hpp>
#include <fmt/format.h>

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
                               mentions("ours") && mentions("theirs"));
    CHECK_THAT(
        sandbox.output(
            R"(python3 -c 'import xml.etree.ElementTree as x; print(x.parse("report.xml").find(".//failure").text)')"),
        mentions("theirs"));

    const Json group =
        Json::parse(sandbox.run(conform + "--json -- " + other + "a-split-21-is-a-natural").out)["groups"].at(0);
    CHECK(sandbox.output("blackjack verify --json " + text(group["saved"])).starts_with(R"({"ok":true)"));
    CHECK(Json::parse(sandbox.output("blackjack conform --list " + text(group["saved"])))["expected"] ==
          group["smallest"]["expected"]);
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

}  // namespace blackjack::test
