// A bankroll, table limits, a label and a box of one's own, at the command line.
#include <blackjack/verify.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::string casino = "blackjack play --rules casino --seed 1 ";

std::vector<std::int64_t> stakes_in(const Sandbox& sandbox) {
    std::vector<std::int64_t> stakes;
    for (const Json& line : json_lines(sandbox.output("blackjack export"))) {
        if (line.contains("stake")) stakes.push_back(line["stake"].get<std::int64_t>() / 100);
    }
    return stakes;
}

Json newest_game(const Sandbox& sandbox) {
    return Json::parse(sandbox.output("blackjack games --json"))["games"].back();
}

}  // namespace

TEST_CASE("a game that runs out of chips ends with status 0 and stays over") {
    const Sandbox sandbox;
    CHECK_THAT(
        sandbox.output(casino + "--bankroll 47 --min-bet 5 --max-bet 20 --strategy dealer --bet 500 --rounds 100000"),
        mentions("Bankroll 47, bets of 5 to 20") && mentions("The game is over: the balance is"));
    const std::vector<std::int64_t> stakes = stakes_in(sandbox);
    CHECK(stakes.front() == 20);
    CHECK(std::ranges::min(stakes) >= 5);
    CHECK(std::ranges::min(stakes) < 20);
    const Json game = newest_game(sandbox);
    CHECK(game["balance"] == 4700 + game["net"].get<std::int64_t>());
    CHECK(game["balance"] < 500);
    CHECK(Json::parse(sandbox.output("blackjack play --resume --json --actions hhh"))["balance"] == game["balance"]);
    CHECK(newest_game(sandbox) == game);
}

TEST_CASE("a bet that nobody named is the table's minimum and one that was named is never changed") {
    const Sandbox sandbox;
    sandbox.output(casino + "--min-bet 25 --actions ''");
    CHECK(stakes_in(sandbox).front() == 25);
    sandbox.output(casino + "--min-bet 3 --max-bet 6 --strategy hi-lo --rounds 3000");
    CHECK(std::ranges::minmax(stakes_in(sandbox)).min == 3);
    CHECK(std::ranges::minmax(stakes_in(sandbox)).max == 6);

    const Result result = sandbox.run(casino + "--bankroll 15 --bet 10 --cards 'T T 6 T' --actions ss --rounds 2");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("that would stake 10, and the balance is 5"));
    CHECK(newest_game(sandbox)["rounds"] == 1);
}

TEST_CASE("a bot is told the balance and the limits and why its answer was refused") {
    const Sandbox sandbox;
    const std::vector<Json> lines = json_lines(sandbox.output(
        "printf '%s\\n' 4 51 31 20 double | " + casino +
        "--json --bet ask --bankroll 30 --min-bet 5 --max-bet 50 --cards '6 6 5 T' | grep -v '\"seq\"'"));
    CHECK(lines.at(0) ==
          Json::parse(
              R"({"kind":"prompt","legal":["bet"],"new_shoe":true,"balance":3000,"min_bet":500,"max_bet":5000})"));
    CHECK_THAT(text(lines.at(1)["message"]), mentions("minimum of 5"));
    CHECK_THAT(text(lines.at(3)["message"]), mentions("maximum of 50"));
    CHECK_THAT(text(lines.at(5)["message"]), mentions("balance is 30"));
    CHECK(lines.at(7)["legal"] == Json{"hit", "stand"});
    CHECK(lines.at(7)["balance"] == 3000);
    CHECK_THAT(text(lines.at(8)["message"]), mentions("cannot double: that takes 20 more"));
}

TEST_CASE("a person sees the balance and Enter bets what is left") {
    const Sandbox sandbox;
    Process game("exec " + casino + "--bankroll 17 --min-bet 5 --cards 'T T 6 T T T 6 T'", sandbox.path(),
                 Wiring::terminal);
    CHECK_THAT(game.read_until("q to quit > "), mentions("You have 17; bets of 5 or more") && mentions("Enter for 5"));
    game.send("10\n");
    CHECK_THAT(game.read_until("[q]"), mentions("Balance 17, of which 7 is not staked") && !mentions("double"));
    game.send("s\n");
    CHECK_THAT(game.read_until("q to quit > "), mentions("balance 7") && mentions("Enter for 7"));
    game.send("\n");
    game.read_until("[q]");
    game.send("s\n");
    CHECK_THAT(game.read_to_end(), mentions("The game is over"));
    CHECK(game.wait().status == 0);
}

TEST_CASE("limits and labels that make no sense are refused before anything is written") {
    const Sandbox sandbox;
    for (const auto& [flags, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"--min-bet 5", "needs betting"},
             {"--rules casino --min-bet 6 --max-bet 5", "above the maximum"},
             {"--rules casino --max-bet 5 --bet 6", "maximum of 5"},
             {"--bankroll 0", "--bankroll cannot be"},
             {"--bankroll 1.5", "--bankroll cannot be"},
             {"--resume --bankroll 5", "keeps its limits"},
             {"--label ''", "--label is empty"},
             {"--label $'a\\033b'", "control characters"},
             {"--label $'\\xff'", "UTF-8"},
             {"--label " + std::string(129, 'x'), "128 bytes"}}) {
        const Result result = sandbox.run("blackjack play " + flags);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions(cause));
    }
    CHECK(sandbox.output("ls").empty());
}

TEST_CASE("an excerpt has its round's balance for a bankroll and no label") {
    const Sandbox sandbox;
    sandbox.output(casino +
                   "--label Ann --bankroll 10 --max-bet 9 --bet 7 --cards 'A 6 K 9 6 6 5 T' --actions d --rounds 2");
    const Json start = json_lines(sandbox.output("blackjack export --round 2 | tee e.jsonl")).front();
    CHECK(start["bankroll"] == 2050);
    CHECK(start["max_bet"] == 900);
    CHECK_FALSE(start.contains("label"));
    CHECK_NOTHROW(sandbox.output("blackjack verify e.jsonl && blackjack regress e.jsonl"));
    CHECK_THAT(sandbox.run("sed 's/2050/1350/' e.jsonl | blackjack regress -").out, mentions("cannot double"));
}

TEST_CASE("a label is in every list of games and is found by its words") {
    const Sandbox sandbox;
    sandbox.output(
        R"(for label in 'Ann, table 3' Anna '山田さん <b>"x"</b>'; do blackjack play --strategy dealer --label "$label"; done
                      blackjack play --strategy dealer)");
    for (const char* command : {"games", "verify", "stats", "review --game all", "find round:1"}) {
        for (const char* form : {"", " --json"})
            CHECK_THAT(sandbox.output(std::string("blackjack ") + command + form),
                       mentions("Ann, table 3") && mentions("山田さん"));
    }
    const auto games_with = [&](const std::string& query) {
        std::string games;
        for (const Json& match : json_lines(sandbox.output("blackjack find --json " + query)))
            games += match["game"].dump();
        return games;
    };
    CHECK(games_with("label:ann") == "1");
    CHECK(games_with("label:ANNA,山田") == "23");
    CHECK(games_with("label:'table 3'") == "1");
    CHECK(games_with(R"('label:"ann, table" round:1')") == "1");
    CHECK(games_with("label:'table 4'").empty());
    CHECK_THAT(sandbox.run(R"(blackjack find 'label:"ann')").err, mentions("quote is not closed"));
    CHECK_THAT(sandbox.output("blackjack report --game 3"), mentions(R"(\u003cb>)") && !mentions("<b>"));
}

TEST_CASE("a game remembers whose box was whose") {
    const Sandbox sandbox;
    sandbox.output(casino + "--set boxes=3 --box 2 --bankroll 5000 --bet 10 --strategy dealer --rounds 150");
    CHECK_THAT(sandbox.output("blackjack play --resume --bet 10 --strategy dealer --rounds 50"),
               mentions("You have box 2"));
    CHECK(stakes_in(sandbox) == std::vector<std::int64_t>(200, 12));
    CHECK_THAT(sandbox.run("blackjack play --resume --box 3").err, mentions("has box 2"));

    const Json review = Json::parse(sandbox.output("blackjack review --json"));
    CHECK(review == Json::parse(sandbox.output("blackjack review --json --box 2")));
    CHECK(Json::parse(sandbox.output("blackjack review --json --box 1"))["mistake_count"] == 0);
    const Json stats = Json::parse(sandbox.output("blackjack stats --json"))["total"];
    for (const char* key : {"staked", "net", "decisions", "mistake_count"}) CHECK(stats[key] == review[key]);
    CHECK(newest_game(sandbox)["own_net"] == review["net"]);
    CHECK(newest_game(sandbox)["balance"] == 500'000 + review["net"].get<std::int64_t>());
}

TEST_CASE("the balance is right wherever a long game is entered, and a changed one is found") {
    const Sandbox sandbox;
    sandbox.output(casino +
                   "--set boxes=2 --box 2 --bankroll 100000 --strategy basic --rounds 6000\n"
                   "blackjack export | sed 's/,\"seal.*/}/' > unsealed.jsonl");
    const Report report = verify(Database::open_to_read(sandbox / "blackjack.db"));
    REQUIRE(report.ok());
    for (const char* file : {"blackjack.db", "unsealed.jsonl"})
        CHECK(GameFile::open(sandbox / file).game(std::nullopt).round(6000).sound().after.balance ==
              report.games.at(0).balance);
    CHECK_THAT(sandbox
                   .run("sqlite3 blackjack.db '.dbconfig enable_trigger off' 'UPDATE seals SET own_net = own_net + 100 "
                        "WHERE seq > 50000'; blackjack verify")
                   .out,
               mentions("running tally is wrong"));
}

}  // namespace blackjack::test
