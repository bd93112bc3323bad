// `export --tests`, and `regress` on what it makes.
#include <set>

#include <blackjack/traits.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"
#include "tests/support/players.hpp"

namespace blackjack::test {
namespace {

const std::string casino_game = "blackjack play --rules casino --seed 1 --strategy basic --bet 10 --rounds 2000\n";

/// Two naturals, a dealer's soft 17 and a doubled 9, each in a log.
const std::string four_logs = R"(mkdir tests
    make() { blackjack play --rules casino --seed 1 --bet $2 --cards "$3" --actions "$4"; blackjack export --round 1 > tests/$1.jsonl; }
    make natural 10 'A 9 K 7' ''; make small-natural 5 'A 9 K 7' ''; make soft-17 10 'T 6 9 A' s; make double 10 '5 6 4 T T 2' d
)";

Json suite_of(const Sandbox& sandbox, const std::string& arguments = "") {
    return Json::parse(sandbox.output("blackjack export --json --tests tests " + arguments))["suites"].at(0);
}

std::set<std::string> words_in(const Json& list) { return list.get<std::set<std::string>>(); }

}  // namespace

TEST_CASE("a suite is a few excerpts that are named for what they test") {
    const Sandbox sandbox;
    sandbox.output(casino_game);
    const Json suite = suite_of(sandbox);
    CHECK(suite["rounds"] == 2000);
    CHECK(suite["added"].size() < 25);
    std::set<std::string> covered;
    for (const Json& test : suite["added"]) {
        const std::string file = text(test["file"]);
        CHECK(sandbox.read(file) == sandbox.output("blackjack export --round " + test["round"].dump()));
        CHECK_THAT(replace_all(file, "-", " "), mentions(std::string(split(text(test["covers"][0]), " ").back())));
        for (const Json& trait : test["covers"]) CHECK(covered.insert(text(trait)).second);
    }
    CHECK(covered == words_in(suite["covered"]));
    CHECK(sandbox.output("blackjack regress tests") == fmt::format("{} passed, 0 failed\n", suite["added"].size()));
    CHECK_THAT(sandbox.read("tests/casino-players-blackjack-wins.jsonl"), mentions(R"("reason":"natural","net":1500)"));

    // Basic strategy never insures, and these rules have no surrender.
    CHECK_THAT(suite["uncovered"].dump(), mentions("insurance wins") && !mentions("surrender") && !mentions("soft 17"));
    CHECK_THAT(sandbox.output("blackjack export --tests tests"),
               mentions("no round in which\n") && mentions("  insurance wins\n"));
}

TEST_CASE("run again, a suite gains only what is new and loses nothing") {
    const Sandbox sandbox;
    sandbox.output(casino_game +
                   "blackjack export --tests tests; mkdir tests/mine; mv tests/*players-blackjack* tests/mine\n" +
                   "sed -i 's/:1500/:1400/; 1i # my note' tests/mine/*; cp -r tests before");
    CHECK(suite_of(sandbox)["added"].empty());
    CHECK(sandbox.run("diff -r before tests").status == 0);

    sandbox.output(
        "blackjack play --rules casino --bet 10 --cards 'T A 9 K' --actions i; echo '{\"seq\":1}' > "
        "tests/casino-insurance-wins.jsonl");
    const Json added = suite_of(sandbox)["added"];
    REQUIRE(added.size() == 1);
    CHECK(added[0] == Json{{"file", "tests/casino-insurance-wins-2.jsonl"},
                           {"game", 2},
                           {"round", 1},
                           {"covers", {"insurance wins"}}});

    // A test under other rules covers nothing under these.
    sandbox.output("blackjack play --rules casino --set hit_soft_17=true --cards 'T 6 9 A 2' --actions s");
    CHECK_THAT(suite_of(sandbox, "--game 3")["covered"].dump(), mentions("soft 17") && !mentions("blackjack"));
    CHECK(Json::parse(sandbox.output("blackjack export --tests tests --json"))["suites"].size() == 2);
}

TEST_CASE("a query narrows a suite, and a log may be its source") {
    const Sandbox sandbox;
    sandbox.output(casino_game + "blackjack export > game.jsonl");
    const Json suite = suite_of(sandbox, "game.jsonl action:split up:2,3,4,5,6");
    CHECK(suite["rounds"] == lines_of(sandbox.output("blackjack find action:split up:2,3,4,5,6")).size());
    REQUIRE(suite["added"].size() > 2);
    CHECK(sandbox.output("grep -L '\"split\"' tests/* || true").empty());
    CHECK_THAT(suite["uncovered"].dump(), mentions("blackjack"));

    for (const auto& [call, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"--tests none action:surrender", "no finished round that matches"},
             {"--tests none totl:16", "^^^^^^^"},
             {"--tests none --round 2", "picks its own rounds"},
             {"--tests game.jsonl", "cannot make the folder"},
             {"action:split", "goes with --tests"},
             {"--json", "--json is for --tests"}}) {
        const Result result = sandbox.run("blackjack export " + call);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions(cause));
    }
    CHECK_FALSE(std::filesystem::exists(sandbox / "none"));
}

TEST_CASE("a suite notices every change of rule that the whole game notices", "[slow]") {
    const char* rules =
        GENERATE("casino", "classic", "duel", "casino peek=none surrender=true charlie=6 boxes=3",
                 "european surrender=true resplit_aces=true hit_split_aces=true original_bets_only=true");
    const char* player = GENERATE("basic", "random");
    const Sandbox sandbox;
    std::mt19937_64 random(1);
    record(Database::open_to_write(sandbox / "blackjack.db"),
           {{"1", rules_of(rules)}, 1500, honest_player(player, rules_of(rules), random)});
    sandbox.output("blackjack export --tests tests");
    std::set<int> statuses;
    for (const std::string_view change : split(
             "stand_on=16 stand_on=18 hit_soft_17=true natural_pays=6:5 double=any double=9-11 double=10-11 "
             "double=none "
             "double_after_split=false max_hands=1 max_hands=2 max_hands=3 resplit_aces=true resplit_aces=false "
             "hit_split_aces=true hit_split_aces=false surrender=false insurance=true insurance=false stand_on_21=true "
             "stand_on_21=false original_bets_only=true original_bets_only=false early_surrender=ten "
             "early_surrender=all "
             "charlie=0 charlie=5 charlie=6 charlie=7 peek=all peek=ace peek=none split_by=rank",
             " ")) {
        INFO(rules << ", " << player << ": " << change);
        const int status = sandbox.run(fmt::format("blackjack regress blackjack.db --set {}", change)).status;
        CHECK(sandbox.run(fmt::format("blackjack regress tests --set {}", change)).status == status);
        statuses.insert(status);
    }
    CHECK((statuses.contains(0) && statuses.contains(1)));
}

TEST_CASE("all that random play meets is among what a suite is to cover") {
    const Rules rules = rules_of(GENERATE("classic", "duel", "casino", "casino peek=none surrender=true charlie=5",
                                          "european surrender=true resplit_aces=true hit_split_aces=true boxes=2"));
    std::mt19937_64 random(test_seed());
    Traits met;
    play_out({{"1", rules}, 30'000, honest_player("random", rules, random)},
             [&](State state, std::span<const Event> round) {
                 for (const Event& event : round) apply(state, event);
                 for (const TableBox& box : state.table.boxes) met |= traits_of(rules, round, state.table, box.number);
             });
    const Traits wanted = traits_to_test(rules);
    CHECK(traits_text(met & traits_to_test() & ~wanted, rules) == std::vector<std::string>{});
    CHECK((wanted & ~met).count() < 5);
}

TEST_CASE("regress says in plain words what other rules would do, by cause, and changes nothing") {
    const Sandbox sandbox;
    sandbox.output(four_logs + "cp -r tests before");
    const Result result =
        sandbox.run("blackjack regress tests --set natural_pays=6:5 --set hit_soft_17=true | grep -v '^ '");
    CHECK(result.out == R"(The amount for a winning blackjack has changed: 2 tests
tests/natural.jsonl:9: round 1: paid 15, now 12
tests/small-natural.jsonl:9: round 1: paid 7.50, now 6

The dealer stood on soft 17, and now hits: 1 test
tests/soft-17.jsonl:10: round 1: the dealer stood on soft 17, and now hits

1 passed, 3 failed
)");
    for (const auto& [change, words] : std::initializer_list<std::pair<std::string, const char*>>{
             {"--set double=10-11", "the player doubled on 9, and now cannot double: only hard 10 or 11 may double"},
             {"--set stand_on=16", "the dealer hit 16, and now stands"},
             {"--rules european", "the dealer took a hole card, and now takes none"},
             {"--rules classic", "a round began, and now cannot: these rules have no betting"},
             {"--set boxes=3", "the table had 1 box, and now has 3 boxes"}}) {
        const Result tried = sandbox.run("blackjack regress tests/double.jsonl " + change);
        CHECK(tried.status == 1);
        CHECK_THAT(tried.out, mentions(words) && !mentions("{"));
    }
    CHECK(sandbox.run("diff -r before tests").status == 0);
    CHECK_THAT(sandbox
                   .run("blackjack play --db 21.db --rules casino --cards '5 T 6 8 T' --actions h; blackjack regress "
                        "21.db --set stand_on_21=false")
                   .out,
               mentions("the dealer showed the hole card, and now the player is to hit or stand"));
    CHECK_THAT(sandbox.run("blackjack regress blackjack.db --set natural_pays=1:1").out,
               mentions("blackjack.db, game 1: round 1: paid 15, now 10"));
    CHECK_THAT(sandbox.run("blackjack regress tests --set deks=2").err, mentions("unknown rule key"));
}

TEST_CASE("regress puts an edited log into words too") {
    const Sandbox sandbox;
    sandbox.output(four_logs);
    for (const auto& [edit, words] : std::initializer_list<std::pair<std::string, const char*>>{
             {R"($s/"win"/"lose"/; $s/1000/-1000/)", "lost 10, now is paid 10"},
             {R"($s/"win"/"push"/; $s/1000/0/)", "pushed, now is paid 10"},
             {R"($s/totals/dealer_bust/)", "a win against a bust is now a win on totals"},
             {R"(4s/"T/"2/)", "the player got 2S, and now gets TS"},
             {"10,$d", "the record ends, but now the dealer stands on soft 17"},
             {"9d", "event 9 is missing"},
             {R"(2s/"shoe":1/"shoe":2/)", "expected  shuffle: shoe 1"}}) {
        INFO(edit);
        CHECK_THAT(sandbox.run("sed '" + edit + "' tests/soft-17.jsonl | blackjack regress -").out, mentions(words));
    }
}

TEST_CASE("an update adopts the rules in every log, or in none if one cannot have them") {
    const Sandbox sandbox;
    sandbox.output(
        four_logs +
        "blackjack play --rules duel --strategy dealer; blackjack export > tests/z.jsonl; cp -r tests before");
    const std::string regress = "blackjack regress tests --set natural_pays=6:5 ";
    const Result tried = sandbox.run(regress);
    CHECK(tried.status == 2);
    CHECK_THAT(tried.out, mentions("z.jsonl: opponent=rival needs natural_pays=1:1") &&
                              mentions("2 passed, 2 failed, 1 not tried"));
    CHECK_THAT(sandbox.run(regress + "--update").err, mentions("z.jsonl cannot take these rules"));
    CHECK_THAT(sandbox.run(R"(cp "$ROOT/tests/cases/moves/casino.jsonl" tests/z.jsonl; )" + regress + "--update").err,
               mentions("is a fair game"));
    CHECK(sandbox.run("rm -f {before,tests}/z.jsonl; diff -r before tests").status == 0);

    CHECK_THAT(sandbox.output(regress + "--update"),
               mentions("net +15 is now +12") && mentions("2 logs took the new rules with no change in play"));
    CHECK(sandbox.output("grep -l '\"6:5\"' tests/* | wc -l; for log in tests/*; do blackjack verify $log > /dev/null "
                         "|| exit; done") == "4\n");
    CHECK(sandbox.output(regress + "--update; blackjack regress tests") == "4 passed, 0 updated\n4 passed, 0 failed\n");
}

TEST_CASE("no log adopts rules under which one of them would run out of chips") {
    const Sandbox sandbox;
    sandbox.output(four_logs +
                   "blackjack play --rules casino --bankroll 10 --min-bet 10 --rounds 6 --cards 'A 9 K 7  A 9 K 7  T T "
                   "8 9  T T 8 9  T T 8 9  T T 8 9' --actions ssss\n"
                   "blackjack export > tests/z.jsonl; cp -r tests before");
    const Result result = sandbox.run("blackjack regress tests --set natural_pays=1:1 --update");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("z.jsonl") && mentions("the game is over") && !mentions("verify"));
    CHECK(sandbox.run("diff -r before tests").status == 0);
}

TEST_CASE("other rules can be tried on a fair game, and tell nothing of an open round's hole card") {
    const Sandbox sandbox;
    CHECK(sandbox.run(R"(blackjack regress --set surrender=true "$ROOT"/tests/cases/{moves/casino,fair/game}.jsonl)")
              .out == "2 passed, 0 failed\n");
    sandbox.output("blackjack play --rules casino --set peek=none --cards '5 T 4 A 2' --actions h");
    const Result hidden = sandbox.run("blackjack regress blackjack.db --set peek=all");
    CHECK(hidden.status == 0);
    CHECK_THAT(hidden.err, mentions("its open round was not tried"));
    CHECK_THAT(sandbox.run("blackjack regress blackjack.db --set peek=all --all-cards").out,
               mentions("shows the hole card"));
}

TEST_CASE("regress lists ten tests for a cause, and has every one in JSON and for CI") {
    const Sandbox sandbox;
    sandbox.output(four_logs + R"(for n in {1..12}; do cp tests/natural.jsonl "tests/<&\"$n.jsonl"; done)");
    const std::string regress = "blackjack regress tests --set natural_pays=6:5 --junit report.xml";
    CHECK_THAT(sandbox.run(regress).out, mentions("14 tests") && mentions("and 4 more"));
    CHECK(junit_summary(sandbox, "report.xml") == "16 tests: 14 failure");
    CHECK_THAT(sandbox.read("report.xml"), mentions("paid 15, now 12"));
    const Json first = Json::parse(sandbox.run(regress + " --json").out)["logs"].at(0);
    CHECK(first["change"] == "paid 15, now 12");
    CHECK(first["cause"] == "the amount for a winning blackjack has changed");

    // A terminal's colours stay out of it, and a run that breaks off leaves no older report.
    Process(regress, sandbox.path(), Wiring::terminal).read_to_end();
    CHECK(junit_summary(sandbox, "report.xml") == "16 tests: 14 failure");
    CHECK(sandbox.run("blackjack regress absent --junit report.xml").status == 2);
    CHECK(junit_summary(sandbox, "report.xml") == "1 tests: 1 error");
}

TEST_CASE("a file in a folder that is no log is named, and the rest are tested") {
    const Sandbox sandbox;
    sandbox.output(R"(blackjack play --strategy basic; mkdir suite; echo junk > suite/m.jsonl
        blackjack export | tee suite/a.jsonl > suite/z.jsonl)");
    const Result result = sandbox.run("blackjack regress suite");
    CHECK(result.status == 2);
    CHECK_THAT(result.out,
               mentions("m.jsonl: it is not a blackjack log") && mentions("2 passed, 0 failed, 1 not tried"));
    CHECK(Json::parse(sandbox.run("blackjack regress suite --json").out)["logs"][1].contains("not_tried"));
}

TEST_CASE("so is another program's database, wherever it comes in the folder") {
    const Sandbox sandbox;
    sandbox.output(R"(mkdir suite; blackjack play --strategy basic --db suite/m.db
        sqlite3 suite/a.db 'CREATE TABLE notes(text)'; cp suite/a.db suite/z.db)");
    const Result result = sandbox.run("blackjack regress suite");
    CHECK(result.status == 2);
    CHECK_THAT(result.out, mentions("a.db is not a blackjack database") && mentions("1 passed, 0 failed, 2 not tried"));
    CHECK_THAT(result.out, !mentions("a.db: "));

    const Result named = sandbox.run("blackjack regress suite/m.db suite/a.db");
    CHECK(named.status == 2);
    CHECK(named.out.empty());
}

}  // namespace blackjack::test
