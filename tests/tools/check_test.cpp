// `check`, on hands as other programs record them.
#include <blackjack/text.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

using Lines = std::vector<int>;

Json checked(const std::string& text, const std::string& options = "") {
    const Sandbox sandbox;
    sandbox.write("hands.csv", text);
    const Result result = sandbox.run("blackjack check hands.csv --json " + options);
    INFO(result.err);
    Json report = Json::parse(result.out);
    CHECK(result.status == (report["unreadable"] > 0 ? 2 : report["ok"] ? 0 : 1));
    return report;
}

Lines faulty_lines(const Json& report) {
    Lines lines;
    for (const Json& fault : report["faults"]) lines.push_back(fault["line"]);
    return lines;
}

std::string example(const std::string& file) { return read_file(project_root / "tests/cases/hands" / file); }

}  // namespace

TEST_CASE("check reports each impossible hand by line and names the rule") {
    const Sandbox sandbox;
    sandbox.write(
        "hands.csv",
        "Player,Dealer,Actions,Outcome\nT 9,T 6,,win\nT 9,T 7 2,,push\nA K 5,T 7,,lose\nA K,T 4 7,,win\nT 9,T 8,,lose\n"
        "T 6 K,T 6 5,,lose\nT 6 K 2,T 7,,lose\nT 9,T,,win\n5 6 T,T 7,d,win\nT 6 K,9,h,loss\nT 9,A 6 A,,win\n");
    const Result result = sandbox.run("blackjack check hands.csv");
    CHECK(result.status == 1);
    CHECK_THAT(result.out,
               mentions("Play went on after a blackjack [a blackjack ends the round]: 2 rows\nhands.csv:4"));
    CHECK(sandbox.run("blackjack check hands.csv | grep ^hands | sort -V; blackjack check hands.csv | tail -n 1").out ==
          R"(hands.csv:2: the dealer stopped early: 16 must draw [stand_on = 17]
hands.csv:3: the dealer drew late: the round was over at 17 [stand_on = 17]
hands.csv:3: wrong outcome: recorded push, expected win (19 against 17) [the higher total wins]
hands.csv:4: play went on after a blackjack [a blackjack ends the round]
hands.csv:4: wrong outcome: recorded lose, expected win (blackjack against 17) [natural_pays = 1:1]
hands.csv:5: play went on after a blackjack [a blackjack ends the round]
hands.csv:6: wrong outcome: recorded lose, expected win (19 against 18) [the higher total wins]
hands.csv:7: the dealer drew late: the player had already lost [the dealer draws only against a live hand]
hands.csv:8: the player played on after the hand had ended [a bust, a stand or a surrender ends the hand]
hands.csv:9: the dealer's second card is missing [a hand starts with two cards]
hands.csv:10: the player cannot double: these rules have no doubling [double = none]
hands.csv:12: the dealer drew late: the round was over at soft 17 [hit_soft_17 = false]
11 hands under classic: 1 sound, 10 faulty
)");
    CHECK(faulty_lines(checked(sandbox.read("hands.csv"), "--lenient")) == Lines{2, 3, 4, 6, 9, 10, 12});
    const Result unreadable = sandbox.run("echo 'T X,T 7,,win' >> hands.csv; blackjack check hands.csv");
    CHECK(unreadable.status == 2);
    CHECK_THAT(unreadable.err, mentions("hands.csv:13: unknown card 'X'"));
}

TEST_CASE("check reads the layouts and spellings of other programs") {
    const Json columns = checked(example("card-columns.csv"));
    CHECK(faulty_lines(columns) == Lines{4, 5});
    CHECK(columns["unchecked_columns"] == Json{"PlayerNo", "sumofcards", "sumofdeal"});
    CHECK(faulty_lines(checked(example("lists.csv"), "--rules casino")) == Lines{5});
    CHECK(checked(example("spellings.csv"))["ok"]);
    CHECK(checked(R"(dealer_final,player_final,actions_taken,win
"[11, 10]","[[10, 9]]",[['I']],0.0
"[6, 10]","[[11, 10]]",[[]],1.5
"[10, 9]","[[10, 6]]",[['R']],-0.5
"[6, 10, 4]","[[11, 10], [11, 5]]","[['P', 'S'], ['S']]",0.0
"[6, 10, 4]","[[8, 3, 10], [8, 10], [8, 2, 9]]","[['P', 'H', 'S'], ['P', 'S'], ['D']]",-2.0
)",
                  "--rules casino --set surrender=true --lenient")["ok"]);
    CHECK(faulty_lines(checked(
              "player,dealer,outcome\nT 9,T 8,blackjack\nT 7,T 8,bust\nT 9,T 8,-1\nT 9,T 6 K,dealer busts\n")) ==
          Lines{2, 3, 4});
}

TEST_CASE("titles may be possessive, with one action in the past tense and a win as true or false") {
    const std::string theirs = example("possessive-titles.csv");
    for (const std::string& text : {theirs, replace_all(theirs, "'", "’"), replace_all(theirs, "'s H", "s_h"),
                                    replace_all(replace_all(theirs, "True", "1"), "False", "0"),
                                    replace_all(replace_all(theirs, "True", "Yes"), "False", "No")}) {
        INFO(text);
        CHECK(faulty_lines(checked(text, "--rules casino")) == Lines{6});
    }
    CHECK_THAT(checked(theirs, "--rules casino")["unchecked_columns"].dump(), mentions("a loss from a push"));

    const Json summed_up = checked(
        "player,dealer,action,player won\n2 3 4 T,T 8,Stood,true\n2 3 4 T,T 8,Hit,true\nA K,T 8,Stood,true\n"
        "8 3 T | 8 T,T 7,Split,true\nT 6 K,T,Busted,false\nT 9,T 8,Stood,false\nT 9,T 8,Hit,true\n"
        "2 3 4 T,T 8,Doubled,true\nT 6,T 8,Surrendered,false\n",
        "--rules casino");
    CHECK(faulty_lines(summed_up) == Lines{7, 8, 9, 10});
    CHECK_THAT(summed_up.dump(), mentions("recorded no win, expected win") && mentions("surrender = false") &&
                                     mentions("action (where its words are not ours)"));
}

TEST_CASE("check holds the money and the reason to the rules") {
    const Json payouts = checked(example("wrong-payout.csv"), "--rules casino");
    REQUIRE(faulty_lines(payouts) == Lines{2, 3, 4});
    CHECK_THAT(payouts["faults"].dump(), mentions("expected 150") && mentions("expected 20") &&
                                             mentions("expected 10") && mentions("natural_pays = 3:2"));

    // Without actions, the money may show a double, an insurance or a surrender; but only one that was allowed.
    CHECK(faulty_lines(checked("player;dealer;stake;net\n7 4 9;T 8;10;20\nT 9;A 7;10;5\nT 6;T 9;2,50;-1,25\nA K;T "
                               "9;$1,000;1500\n7 2 2 9;T 8;10;20\nT 9;9 9;10;5\nT 9;9 9;0;0\n",
                               "--rules casino --set surrender=true")) == Lines{6, 7, 8});
    const Json partly = checked(
        "player,dealer,outcome,reason,net\nT 9,T 8,win,totals,25\nT 9,T 8,win,dealer_bust,25\nT 9,T 8,win,felt "
        "lucky,-25\n");
    CHECK(faulty_lines(partly) == Lines{3, 4});
    CHECK_THAT(partly["unchecked_columns"].dump(), mentions("net (but for its sign") && mentions("reason (where"));
}

TEST_CASE("check lists ten rows for a cause, so that a common fault hides no rare one") {
    const Sandbox sandbox;
    std::string hands = "player,dealer,outcome\n";
    for (int row = 0; row < 5000; ++row) hands += "T 9,T 6,win\n";
    hands += "T 9,T 8,lose\nT 9,T 8,win\n";
    for (int row = 0; row < 50; ++row) hands += "X,T,win\n";
    sandbox.write("hands.csv", hands);
    const Result result = sandbox.run("blackjack check hands.csv --junit report.xml");
    CHECK(lines_of(result.out).size() < 20);
    CHECK_THAT(result.out,
               mentions("5,000 rows") && mentions("and 4,990 more") && mentions("hands.csv:5002: wrong outcome"));
    CHECK(lines_of(result.err).size() == 11);
    CHECK(junit_summary(sandbox, "report.xml") == "4 tests: 2 failure, 1 error");
    CHECK(checked(hands)["faults"].size() == 5051);
}

TEST_CASE("with whole chips each payout may be rounded either way, and no further") {
    const std::string hands =
        "player,dealer,actions,stake,net\nA K,9 7,,5,7\nA K,9 7,,5,8\nA K,9 7,,5,7.5\nT 6,T 9,r,5,-2\nT 6,T 9,r,5,-3\n"
        "A K,A 7,i,5,4\nA K,A 7,i,5,6\nT 9,A K,i,5,-1\n"
        "A K,9 7,,5,6\nA K,9 7,,5,7.2\nA K,9 7,,10,14\nT 9,T 8,s,5,4\nT 9,A K,i,10,-1\n";
    const std::string rules = "--rules casino --set surrender=true ";
    CHECK(faulty_lines(checked(hands, rules + "--whole-chips")) == Lines{10, 11, 12, 13, 14});
    CHECK(faulty_lines(checked(hands, rules)).size() == 12);
    CHECK_THAT(Sandbox().run(R"(blackjack check --whole-chips "$ROOT/tests/cases/hands/lists.csv")").err,
               mentions("for each unit staked"));
}

TEST_CASE("check works out the choices of each box from its money") {
    const auto faults_in = [](const std::string& rows) {
        return faulty_lines(
            checked("box,player,dealer,stake,net\n" + rows, "--rules casino --set boxes=3 --set surrender=true"));
    };
    // Had the first box doubled, the dealer would have had to draw. The other two insured.
    CHECK(faults_in("1,T 2 3 K,A 5,10,-10\n2,T 6 K,A 5,10,-15\n3,T 5 Q,A 5,10,-15\n") == Lines{});
    CHECK(faults_in("1,T 2 3 K,A 5,10,-10\n2,T 6 K,A 5,10,-15\n3,T 5 Q,A 5,10,-12\n") == Lines{4});
    // The dealer need not draw only if both surrendered.
    CHECK(faults_in("1,T 6,T 6,10,-5\n2,T 5,T 6,10,-5\n") == Lines{});
    CHECK(faults_in("1,T 6,T 6,10,-5\n2,T 5,T 6,10,-10\n") == Lines{2});
    // A surrender loses as much as this insured push, but the dealer would not have drawn.
    CHECK(faults_in("1,T 7,A 5 A,10,-5\n") == Lines{});
}

TEST_CASE("a card that is only a data frame's decimals is named as unknown") {
    const Json result = checked("player,dealer,outcome\nT .0,T 9,lose\nT 8.0,T 9,lose\n", "");
    CHECK(faulty_lines(result) == Lines{2});
    CHECK_THAT(result["faults"].dump(), mentions("unknown card '.0'"));
}

TEST_CASE("a mark before three digits is read as the file's other amounts have it, and never guessed") {
    const auto faults_in = [](const std::string& text) { return checked(text, "--rules casino --set surrender=true"); };
    const std::string header = "player;dealer;stake;net\n";
    for (const std::string rows : {"A K;9 7;1.001;1.501,5\nT 6;T 9;1.000;-500\nA K;9 7;1,25;1,875\n",
                                   "A K;9 7;1,001;1,501.5\nT 6;T 9;1,000;-500\nA K;9 7;1.25;1.875\n",
                                   "T 6;T 9;1.000.000;-500000\n", "T 6;T 9;0,250;-0,125\n", "T 6;T 9;£1,000;-500\n"}) {
        INFO(rows);
        CHECK(faulty_lines(faults_in(header + rows)).empty());
    }
    CHECK(faulty_lines(faults_in("player,dealer,stake,net\nT 6,T 9,\"1,000\",-500\nA K,9 7,2,3.000\n")).empty());

    const Json doubtful = faults_in(header + "T 6;T 9;1.000;-500\nT 6;T 9;1,000;-500\nT 6;T 9;1000;-500\n");
    CHECK(doubtful["unreadable"] == 2);
    CHECK_THAT(doubtful["faults"].dump(), mentions("'1.000' under 'stake' may have thousands or decimals"));
}

TEST_CASE("numbers in a file of hands may be written as spreadsheets and accounts write them") {
    const Json result = checked(
        "box,player,dealer,stake,profit\n1.0,T 8,T 9,10,(10.00)\n2.0,T 7,T 9,10,10-\n1,T K,T 9,10,(10)\n"
        "1.5,T K,T 9,10,10\n1,T K,T 9,10,lots\n",
        "--rules casino --set boxes=2");
    CHECK(faulty_lines(result) == Lines{4, 5, 6});
    CHECK_THAT(result["faults"].dump(), mentions("cannot be '1.5'") && mentions("'lots' under 'profit'"));
}

TEST_CASE("an amount as the outcome is said to be checked by its sign alone") {
    CHECK_THAT(checked("player,dealer,bet,result\nA K,T 7,10,500\n", "--rules casino")["unchecked_columns"].dump(),
               mentions("result (but for its sign"));
}

TEST_CASE("the rule that is named is that of the hand which drew too many") {
    const Json result =
        checked("player,dealer,actions,outcome\nA T | A 5 4,6 T 2,P S H S,win\n", "--rules casino --lenient");
    CHECK_THAT(result["faults"].dump(), mentions("hit_split_aces") && !mentions("stand_on_21"));
}

TEST_CASE("a harmless fault hides no wrong outcome and only it is accepted") {
    const Json strict = checked(example("harmless-hides-wrong.csv"));
    REQUIRE(faulty_lines(strict) == Lines{2, 3, 4, 5});
    CHECK_THAT(text(strict["faults"][1]["message"]), mentions("drew late") && mentions("wrong outcome"));
    CHECK(faulty_lines(checked(example("harmless-hides-wrong.csv"), "--lenient")) == Lines{3, 5});
    CHECK(checked(example("recorded-stand.csv"), "--rules casino --lenient")["ok"]);

    const Sandbox sandbox;
    const std::string check = R"(blackjack check --rules casino "$ROOT"/tests/cases/hands/)";
    CHECK_THAT(sandbox.run(check + "recorded-stand.csv").out, mentions("--lenient"));
    CHECK_THAT(sandbox.run(check + "harmless-hides-wrong.csv").out, !mentions("--lenient"));
}

TEST_CASE("check says which columns a file has and lacks and takes other names") {
    const Sandbox sandbox;
    const Result totals = sandbox.run(R"(blackjack check "$ROOT/tests/cases/hands/totals-only.csv")");
    CHECK(totals.status == 2);
    CHECK_THAT(totals.err, mentions("'player total'") && mentions("none for player and dealer") &&
                               mentions("totals cannot be audited") && !mentions("no header"));

    const std::string theirs = "Player,Mine,Up,Hole,Won\nAnn,T 9,T,8,w\n";
    CHECK(checked(theirs, "--columns player=mine,dealer=Up+Hole,outcome=Won")["unchecked_columns"] == Json{"Player"});
    sandbox.write("theirs.csv", theirs);
    CHECK_THAT(sandbox.run("blackjack check theirs.csv --columns dealer=Up,outcome=Wun").err,
               mentions("none for 'Wun'"));
    CHECK_THAT(sandbox.run("blackjack check theirs.csv --columns winner=Won").err, mentions("ROLE=TITLE"));
}

}  // namespace blackjack::test
