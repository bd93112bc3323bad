#include <utility>

#include <blackjack/card.hpp>
#include <blackjack/text.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("a scripted game exports as the conformance log") {
    const Sandbox sandbox;
    const std::string shown = sandbox.output("blackjack play --seed 42 --rounds 2 --actions hhs");
    CHECK(lines_of(shown).back() == "Receipt: 21:b34063a22f051ea8e76779776551814c84f032eeacf5a8ba67cee26ac71681d3");
    CHECK(shown.find("1:ffe946830a5e") < shown.find("Round 1"));
    const Result exported = sandbox.run("blackjack export");
    CHECK(json_lines(exported.out) == cases("sealed-log.jsonl"));
    CHECK_THAT(exported.err, mentions("seed"));
}

TEST_CASE("a round left open hides its hole card and seed until it is resumed") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.output("blackjack play --seed 4242x --cards '2 T 3 9D 4' --actions h"),
               mentions("Round 1 is open") && mentions("stacked") && !mentions("9D"));
    for (const std::string command :
         {"replay", "replay --json", "games", "games --json", "verify", "find round:1", "find card:9D"}) {
        CHECK_THAT(sandbox.output("blackjack " + command), !mentions("9D") && !mentions("4242x"));
    }
    CHECK_THAT(sandbox.output("blackjack replay --all-cards"), mentions("9D face down") && mentions("4242x"));
    CHECK_THAT(sandbox.output("blackjack play --resume --actions stand"),
               mentions("reveals 9D") && mentions("after 1 round"));
    CHECK_THAT(sandbox.output("blackjack play --resume --strategy dealer --rounds 2"), mentions("after 3 rounds"));
}

TEST_CASE("the printed command resumes the game whatever the file is called") {
    const Sandbox sandbox;
    const std::string name =
        GENERATE("\"$(printf 'long%.0s' {1..50})\"", R"("it's \$HOME")", R"($'a\tb\\\'')", "./:memory:");
    const std::string shown = sandbox.output("blackjack play --seed 42 --actions h --db " + name);
    const std::string command = lines_of(shown.substr(shown.find("blackjack play --resume"))).front();
    CHECK_THAT(sandbox.output(command + " --actions h"), mentions("after 1 round"));
}

TEST_CASE("square brackets are taken as they are typed") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --seed '[a,b]' --strategy dealer; blackjack export > '[old]'; cp '[old]' '[[new]]'; touch old");
    CHECK_THAT(
        sandbox.output("blackjack regress --json '[old]' '[[new]]'; blackjack diff '[old]' '[[new]]'; blackjack games"),
        mentions(R"("file":"[old]")") && mentions(R"("file":"[[new]]")") && mentions("seed '[a,b]'"));
}

TEST_CASE("a whole number may be written with a point") {
    const Sandbox sandbox;
    const std::string shown = sandbox.output(
        R"(printf '%s\n' '{"bet":2.5}' '{"bet":25.0}' s '{"bet":1e1}' s | blackjack play --json --rules casino --bet ask --cards 'T 9 T T T 9 T T')");
    CHECK_THAT(shown, mentions("is not a bet") && mentions(R"("stake":2500)") && mentions(R"("stake":1000)"));
    CHECK_THAT(
        sandbox.output(
            R"sh(blackjack export | sed -E 's/("(stake|net|decks|seq)":-?[0-9]+)/\1.0/g' | blackjack verify -)sh"),
        mentions("Verified."));
}

TEST_CASE("an illegal or left-over action fails and keeps what came before") {
    const Sandbox sandbox;
    const auto [actions, cause, events] = GENERATE(table<std::string, std::string, std::string>(
        {{"hd", "cannot double", "8 events"}, {"hhs", "1 action left over", "11 events"}}));
    const Result result = sandbox.run("blackjack play --seed 42 --actions " + actions);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions(cause));
    CHECK_THAT(sandbox.output("blackjack verify"), mentions(events));
}

TEST_CASE("bad input gets one line and status 2 and leaves nothing behind") {
    const Sandbox sandbox;
    for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"play --cards 'A X'", "unknown card 'X'"},
             {"play --set deks=2", "unknown rule key 'deks'"},
             {"play --set decks", "key=value"},
             {"play --actions hx", "unknown action 'hx'"},
             {"play --rules vegas", "unknown preset 'vegas'"},
             {"play --rules no.toml", "cannot open no.toml"},
             {"play --bet 5", "--bet needs betting"},
             {"play --rules casino --bet 1000001", "not a bet"},
             {"play --seed ''", "a seed is"},
             {"play --seed= --json", "a seed is"},
             {"play --strategy clever", "unknown strategy"},
             {"play --resume", "does not exist"},
             {"play --rounds 0", "--rounds cannot be '0'"},
             {"play --db no/such.db", "check that its folder exists"},
             {"play --db .", "not a blackjack database"},
             {"play --db :memory:", "write ./:memory:"},
             {"play --db 'file:x?mode=memory'", "special name"},
             {"play --db ''", "name is empty"},
             {"play --game 1", "add --resume"},
             {"play --frob", "--frob"},
             {"frob", "unknown command 'frob'"},
             {"", "give a command"},
             {"import no.jsonl", "cannot open no.jsonl"},
             {"import /dev/null", "not a blackjack log"},
             {"odds --hand 'T 6'", "both sides"},
             {"verify --receipt 12", "not a receipt"}}) {
        INFO(arguments);
        const Result result = sandbox.run("blackjack " + arguments);
        CHECK(result.status == 2);
        CHECK(lines_of(result.err).size() == 1);
        CHECK_THAT(result.err, mentions(cause));
        CHECK(sandbox.output("ls -A").empty());
    }
    sandbox.output("blackjack play --strategy dealer");
    CHECK_THAT(sandbox.run("blackjack replay --game 2").err, mentions("no game 2"));
    CHECK_THAT(sandbox.run("blackjack replay --round 2").err, mentions("no round 2"));
}

TEST_CASE("piped input plays on past a typo and without colour") {
    const Sandbox sandbox;
    const std::string shown = sandbox.output(R"(printf 'hi\nd\n?\nH\r\nhit\nstand\n' | blackjack play --seed 42)");
    CHECK_THAT(shown, mentions("'hi' is not an action") && mentions("cannot double") && mentions("best") &&
                          mentions("Round 3 is open") && !mentions("\x1b"));
    CHECK_THAT(sandbox.output("blackjack games"), mentions("by person") && mentions("1 won, 1 lost"));
}

TEST_CASE("a terminal takes single keys and waits between rounds") {
    const Sandbox sandbox;
    Process player("exec blackjack play --seed 42", sandbox.path(), Wiring::terminal);
    CHECK_THAT(player.read_until("> "), mentions("A♠") && mentions("soft 14") && mentions("\x1b[") && !mentions("5♣"));
    player.send("x");
    CHECK_THAT(player.read_until("> "), mentions("not an action"));
    player.send("h");
    player.read_until("> ");
    player.send("H");
    CHECK_THAT(player.read_until("Enter deals again"), mentions("bust with 22"));
    player.send("q");
    CHECK_THAT(player.read_to_end(), mentions("Receipt: 11:") && !mentions("is open"));
    CHECK(player.wait().status == 0);
}

TEST_CASE("a person is asked for a bet and Ctrl-C leaves the round to resume") {
    const Sandbox sandbox;
    Process player("NO_COLOR=1 exec blackjack play --rules casino --cards 'T 6 9 T 2'", sandbox.path(),
                   Wiring::terminal);
    player.read_until("Bet in chips");
    player.send(
        "29\x7f"
        "5\n");
    CHECK_THAT(player.read_until("[q] quit"), mentions("10♠") && !mentions("\x1b"));
    player.send("\x03");
    CHECK_THAT(player.read_to_end(), mentions("--resume"));
    CHECK(player.wait().status == 0);
    CHECK_THAT(sandbox.output("blackjack play --resume --actions s"), mentions("You win 25"));
}

TEST_CASE("replay steps forward and back on a terminal") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 42 --rounds 2 --actions hhs");
    CHECK_THAT(sandbox.run("blackjack replay --step").err, mentions("needs a terminal"));
    Process viewer("NO_COLOR=1 exec blackjack replay --step --round 2", sandbox.path(), Wiring::terminal);
    const auto screen_after = [&](const std::string& key) {
        viewer.send(key);
        return viewer.read_until("q quit");
    };
    CHECK_THAT(viewer.read_until("q quit"), mentions("Round 2 begins") && !mentions("gets"));
    CHECK_THAT(screen_after("\x1b[C"), mentions("Player gets 10♠"));
    CHECK_THAT(screen_after("\x1b[D"), !mentions("gets"));
    CHECK_THAT(screen_after("\x1b[D"), mentions("round 1 of 2") && mentions("bust with 22"));
    viewer.send("q");
    viewer.read_to_end();
    CHECK(viewer.wait().status == 0);
}

TEST_CASE("a bot is prompted and corrected and given a receipt") {
    const Sandbox sandbox;
    Process game("exec blackjack play --json --rules casino --bet ask --rounds 1 --cards 'T 6 6 T 2'", sandbox.path());
    const auto next = [&](const std::string& kind) {
        game.read_until(R"({"kind":")" + kind + '"');
        return Json::parse(R"({"_":0)" + game.read_until("\n"));
    };
    CHECK(next("prompt")["legal"] == Json{"bet"});
    game.send("0\n{\"bet\":7}\n");
    CHECK_THAT(text(next("error")["message"]), mentions("whole chips"));
    next("prompt");
    const Json prompt = next("prompt");
    CHECK(prompt["legal"] == Json{"hit", "stand", "double"});
    CHECK(prompt["total"] == 16);
    game.send("{nonsense\n");
    next("error");
    CHECK(next("prompt") == prompt);
    game.send("{\"action\":\"stand\"}\n");
    const auto rest = json_lines(game.read_to_end());
    CHECK(rest.end()[-2]["net"] == -700);
    CHECK(rest.back()["receipt"] == "12:" + text(rest.end()[-2]["seal"]));
}

TEST_CASE("changing only the hole card changes nothing that a bot sees before the reveal") {
    const Sandbox sandbox;
    const auto seen_with = [&](const std::string& hole) {
        auto lines = json_lines(sandbox.output(
            "printf 'n\\np\\nh\\ns\\n' | blackjack play --json --rules casino --seed s --cards '8S AS 8H " + hole +
            " 2S 3S 4S'"));
        for (Json& line : lines) {
            line.erase("seal");
            line.erase("receipt");
        }
        return lines;
    };
    const auto seen = seen_with("5D");
    CHECK(seen.size() > 15);
    CHECK(seen == seen_with("9C"));
    CHECK(seen.front()["stacked"] == true);
    CHECK_FALSE(seen.front().contains("seed"));
}

TEST_CASE("the example bot plays every preset") {
    const Sandbox sandbox;
    for (const std::string rules : {"classic", "duel", "casino --bet ask", "european --bet ask"}) {
        const std::string said = sandbox.output("python3 \"$ROOT/docs/examples/bot.py\" --rounds 40 --rules " + rules);
        CHECK_THAT(sandbox.output("blackjack verify --receipt " + said.substr(said.rfind(' '))), mentions("40 rounds"));
    }
}

TEST_CASE("play begins with the rules, and under classic with the way to bets") {
    const Sandbox sandbox;
    CHECK(lines_of(sandbox.output("blackjack play </dev/null")).at(1) ==
          "classic has no bets, doubles or splits. For those, add --rules casino.");
    CHECK(lines_of(sandbox.output("blackjack play --rules european </dev/null")).at(1) ==
          "Dealer stands on 17; blackjack pays 3:2; no hole card.");
}

TEST_CASE("a new database is closed to other users, and an old one keeps its mode") {
    const Sandbox sandbox;
    const std::string play = "umask 022; blackjack play --strategy basic >/dev/null; ";
    CHECK(sandbox.output(play + "stat -c %a blackjack.db") == "640\n");
    CHECK(sandbox.output("chmod 644 blackjack.db; " + play + "stat -c %a blackjack.db") == "644\n");
}

TEST_CASE("an amount may be typed with its commas, where those cannot part two bets") {
    const Sandbox sandbox;
    const std::string play = R"(blackjack play --rules casino --cards "T T 9 7" --actions s )";
    CHECK_THAT(sandbox.output(play + "--bet 1,000 --bankroll 10,000"), mentions("balance 11,000"));
    CHECK(sandbox.run(play + "--bet 10,00").status == 2);
    CHECK(sandbox.run(play + "--bet 10,100 --set boxes=2 --box 1").status == 2);
}

}  // namespace blackjack::test
