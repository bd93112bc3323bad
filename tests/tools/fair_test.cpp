// Fair games at the command line.
#include <numeric>

#include <fmt/format.h>

#include "engine/dealing/secrets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::string play = "blackjack play --house-key house.pem ";
const std::string example = R"("$ROOT/tests/cases/moves/casino.jsonl")";

struct House : Sandbox {
    House() { output(write_example_key); }

    Json verdict(const std::string& arguments = "") const {
        return Json::parse(output("blackjack verify --json " + arguments))["games"].back();
    }
};

/// A bot's lines up to and with its next prompt, or its receipt.
std::vector<Json> until_prompt(Process& house) {
    std::vector<Json> lines;
    do {
        lines.push_back(Json::parse(house.read_until("\n")));
    } while (lines.back()["kind"] != "prompt" && lines.back()["kind"] != "receipt");
    return lines;
}

}  // namespace

TEST_CASE("keygen writes a private key that openssl reads and never writes over a file") {
    const Sandbox sandbox;
    const std::string key = sandbox.output("umask 0; blackjack keygen house.pem");
    CHECK(key ==
          sandbox.output(
              "openssl pkey -in house.pem -pubout -outform DER | tail -c 32 | od -An -vtx1 | tr -d ' \n'; echo"));
    CHECK(sandbox.output("stat -c %a house.pem") == "600\n");
    CHECK(sandbox.output("openssl pkey -in house.pem") == sandbox.read("house.pem"));

    const std::string before = sandbox.read("house.pem");
    sandbox.output("ln -s nowhere link");
    for (const std::string file : {"house.pem", "link", "no/folder", "-"})
        CHECK(sandbox.run("blackjack keygen " + file).status == 2);
    CHECK(sandbox.read("house.pem") == before);
    CHECK(sandbox.output("ls") == "house.pem\nlink\n");
    CHECK(text(Json::parse(sandbox.output("blackjack keygen other.pem --json"))["house"]).size() == 64);
}

TEST_CASE("a key is read as people save it and anything else is refused by name") {
    const House house;
    house.output(R"(cp house.pem good.pem; sed 's/$/\r/' good.pem | iconv -t UTF-16 > house.pem)");
    CHECK_THAT(house.output(play + "--strategy dealer --db other.db"), mentions(example_house));
    for (const auto& [making, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"openssl pkey -in good.pem -pubout > house.pem", "no private key"},
             {"openssl pkey -in good.pem -aes128 -passout pass:word > house.pem", "passphrase"},
             {"openssl genpkey -algorithm x25519 > house.pem", "another kind"},
             {": > house.pem", "no private key"},
             {"rm house.pem", "no such file"}}) {
        const Result result = house.run(making + "; " + play);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("house.pem") && mentions(cause));
    }
    for (const std::string flag : {"--seed 1", "--cards A"})
        CHECK_THAT(house.run(play + flag).err, mentions("takes no --seed or --cards"));
    CHECK_FALSE(std::filesystem::exists(house / "blackjack.db"));
}

TEST_CASE("a bot gives its seed after the commitment and leaves with a log that proves every card") {
    const House house;
    Process game("exec " + play + "--json --rules duel --set betting=true --bet ask | tee shown.jsonl", house.path());
    const std::vector<Json> start = until_prompt(game);
    REQUIRE(start.size() == 2);
    CHECK(start[1] == Json{{"kind", "prompt"}, {"legal", {"client_seed"}}});
    CHECK(json_lines(house.output("blackjack export")) == std::vector{start[0]});

    const auto answer = [&](const std::string& line) {
        game.send(line + "\n");
        return until_prompt(game);
    };
    const std::string too_long = Json{{"client_seed", std::string(129, 'x')}}.dump();
    for (const std::string& bad : {std::string("stand"), std::string(), std::string(R"({"client_seed":""})"),
                                   std::string(R"({"client_seed":7})"), too_long})
        CHECK(answer(bad).at(0)["kind"] == "error");
    CHECK(answer(R"({"client_seed":" First é\\"})").back()["legal"] == Json{"bet"});
    const Json decision = answer("5").back();
    CHECK(answer(R"({"client_seed":"second"})") == std::vector{decision});
    while (answer("stand").back()["legal"] != Json{"bet"}) {
    }
    const Json next_decision = answer("5").back();
    CHECK(answer("leave") == std::vector{next_decision});
    Json last;
    while (last["kind"] != "receipt") last = answer("stand").back();
    CHECK(game.wait().status == 0);

    const Json verdict =
        house.verdict(fmt::format("shown.jsonl --house {} --receipt {}", example_house, text(last["signed_receipt"])));
    CHECK(verdict["client_seeds"] == Json{" First é\\", "second"});
    CHECK(verdict["rounds"] == 2);
    CHECK(verdict["receipt"] == last["receipt"]);
    CHECK_FALSE(verdict.contains("undisclosed_shoe"));
    CHECK(house.output(R"(grep '"seq"' shown.jsonl)") == house.output("blackjack export"));
    CHECK_NOTHROW(house.output(
        R"(for command in replay review stats regress report 'import --db copy.db' 'diff 1'; do blackjack $command shown.jsonl || exit; done)"));
}

TEST_CASE("a terminal asks for the client seed as a whole line and shows the signed receipt") {
    const House house;
    const std::string typed = GENERATE("Quite mine 運", "");
    Process game("exec " + play + "--rules duel", house.path(), Wiring::terminal);
    CHECK_THAT(game.read_until("unguessable > "), mentions(example_house) && mentions("committed"));
    game.send(typed + "\n");
    game.read_until("quit");
    game.send("q");
    const std::string ending = game.read_to_end();
    const Json verdict = house.verdict();
    CHECK_THAT(ending, mentions("--house-key 'house.pem'") && mentions(text(verdict["signed_receipt"])));
    CHECK(text(verdict["client_seeds"][0]).size() == (typed.empty() ? 32 : typed.size()));
    CHECK_THAT(text(verdict["client_seeds"][0]), mentions(typed));
}

TEST_CASE("q at the question for a client seed quits and is no seed") {
    const House house;
    Process game("exec " + play, house.path(), Wiring::terminal);
    game.read_until("unguessable > ");
    game.send("q\n");
    CHECK_THAT(game.read_to_end(), mentions("after 0 rounds"));
    CHECK(house.verdict()["client_seeds"].empty());
    CHECK_THAT(house.run(R"sh(blackjack verify --house="$(cat house.pem)")sh").err,
               mentions("never the private") && !mentions("MC4"));
}

TEST_CASE("a fair game resumes with its own key alone and keeps its last client seed") {
    const House house;
    house.output(R"(blackjack keygen other.pem; blackjack import "$ROOT/tests/cases/moves/one-seed.jsonl")");
    CHECK_THAT(house.run("blackjack play --resume").err, mentions("--house-key"));
    CHECK_THAT(house.run("blackjack play --resume --house-key other.pem").err, mentions("another key"));
    CHECK_THAT(house.output(play + "--resume --newest --json --rounds 9 < <(yes $'stand\\ndecline')"),
               !mentions(R"(["client_seed"])"));
    CHECK(house.verdict()["client_seeds"] == Json{"mine ♠"});
    CHECK(house.verdict()["rounds"] == 15);
    CHECK_THAT(house.run("blackjack play --newest").err, mentions("--resume"));
}

TEST_CASE("the house cannot play on in a game whose player signs") {
    const House house;
    const Result result = house.run("blackjack import " + example + "; " + play + "--resume --newest --strategy basic");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("signed by its player"));
    CHECK(house.verdict()["rounds"] == 25);
}

TEST_CASE("nothing that is stored or shown or exported holds the key or a secret before its time") {
    const House house;
    std::string shown =
        house.output(play + "--rules duel --strategy basic --rounds 8; " + play + "--resume --actions ''");
    for (const char* command :
         {"games --all-cards", "games --json --all-cards", "replay --all-cards", "replay --json --all-cards",
          "verify --all-cards", "verify --json", "export", "export --format csv", "export --round 8", "find round:9",
          "find --json round:9", "review", "stats", "report", "report --round 9", "regress blackjack.db", "backup -",
          "play --resume --json --house-key house.pem < /dev/null",
          "play --resume --house-key house.pem <<< $'split\\n?'"})
        shown += house.output(fmt::format("blackjack {} 2>&1", command));
    shown += house.output(R"(cat blackjack.db "$XDG_STATE_HOME"/blackjack/notes/*)");

    const Json start = json_lines(house.output("blackjack export")).front();
    const SecretChain chain(example_key(house).signer(), *from_hex<Salt>(text(start["salt"])), Dealt::by_move);
    const auto moves = house.verdict()["moves"].get<std::int64_t>();
    HouseSecret private_key;
    std::iota(private_key.bytes.begin(), private_key.bytes.end(), 0);
    CHECK_THAT(shown, mentions(hex_text(*chain.secret(moves))));
    for (const HouseSecret& secret :
         {private_key, *chain.secret(moves + 1), *chain.secret(256), *chain.secret(last_secret)}) {
        for (const std::string& form : {hex_text(secret), std::string(secret.bytes.begin(), secret.bytes.end()),
                                        lines_of(house.read("house.pem"))[1]})
            CHECK(shown.find(form) == std::string::npos);
    }
}

TEST_CASE("verify says what a game proves with a player and without") {
    const House house;
    const std::string signed_game = house.output("blackjack verify " + example);
    CHECK_THAT(signed_game, mentions("every move by the player") && mentions("neither foresee nor choose") &&
                                mentions(example_house) && mentions(hex_text(example_player().public_key())) &&
                                mentions("own word") && !mentions("client seed '"));
    CHECK_THAT(
        house.output(R"(blackjack verify "$ROOT/tests/cases/moves/one-seed.jsonl")"),
        mentions("19 of 20 moves kept the seed") && mentions("no player signed") && !mentions("neither foresee"));
    CHECK(house.verdict(example)["player"] == hex_text(example_player().public_key()));
    CHECK_THAT(house.output("blackjack verify " + example + " --house " + upper_case(example_house)),
               !mentions("own word"));
    CHECK(house.run("blackjack verify " + example + " --house house.pem").status == 2);

    const Result seeded = house.run(
        std::string("blackjack play --actions '' > /dev/null; blackjack verify --json --house ") + example_house);
    CHECK(seeded.status == 1);
    CHECK(Json::parse(seeded.out)["faults"][0]["check"] == "signature");
}

TEST_CASE("import keeps every sealed move and later takes the rest") {
    const House house;
    const Json first = Json::parse(house.output("head -n 18 " + example + " | blackjack import - --json"));
    CHECK(first["events_added"] == 18);
    CHECK(first["rounds_added"] == 1);
    CHECK_FALSE(first.contains("dropped_open_round"));
    CHECK_THAT(house.output("blackjack games"), mentions("round 2 is open"));
    CHECK(house.run("head -n 20 " + example + " | blackjack import -").status == 1);
    CHECK_THAT(house.output("blackjack import " + example), mentions("Added to game 1: 24 rounds, 243 events"));
    CHECK(json_lines(house.output("blackjack export")) == json_lines(house.output("cat " + example)));
}

TEST_CASE("every command reads the games of another implementation") {
    const House house;
    CHECK_NOTHROW(house.output(R"(set -e; for log in "$ROOT"/tests/cases/{moves,limits}/*.jsonl; do
        rm -f blackjack.db copy.db  # they all have one salt, so together they would be a house that dealt twice
        for command in replay review stats regress report 'report --round 2' import; do blackjack $command "$log"; done
        blackjack diff 1 "$log"; blackjack export --round 2 > excerpt.jsonl; blackjack verify excerpt.jsonl
        grep -c 'secret\|client_seed\|remote' excerpt.jsonl && exit 1
        blackjack export | head -n 1 | python3 -c 'import json; [print(*k, sep=" = ") for k in
            ((k, json.dumps(v)) for k, v in json.loads(input())["rules"].items())]' > rules.toml
        blackjack export --format csv > hands.csv; blackjack check hands.csv --rules rules.toml
        blackjack conform --list "$log" | wc -l
        blackjack games; blackjack find mistake; blackjack export --table decisions --grade; blackjack backup copy.db; done)"));
}

TEST_CASE("what only a fair game has is damage in a seeded one") {
    const House house;
    house.output(
        "blackjack play --seed 1 --strategy dealer; blackjack export > 1.jsonl\n"
        "blackjack play --seed 1 --strategy dealer --set charlie=7; blackjack export > 2.jsonl");
    for (const std::string& edit :
         {std::string(R"(s/"shoe":1/&,"client_seed":"x"/)"), std::string(R"(s/"card":"..","face_down"/"face_down"/)"),
          fmt::format(R"($s/"seal"/"signature":"{:0>128}",&/)", 0), std::string(R"($a{"kind":"prompt"})"),
          fmt::format(R"($a{{"seq":99,"round":1,"kind":"disclose","shoe":1,"secret":"{:0>64}"}})", 0)}) {
        for (const char* log : {"1.jsonl", "2.jsonl"}) {
            INFO(edit << " " << log);
            CHECK(house.run(fmt::format("sed '{}' {} | blackjack verify -", edit, log)).status == 1);
        }
    }
}

TEST_CASE("what a bot is shown is a log to all three checkers, also where its bets are graded") {
    const Sandbox sandbox;
    sandbox.output(write_example_key);
    CHECK_THAT(
        sandbox.output(R"(blackjack play --json --house-key house.pem --rules casino --strategy basic --rounds 3 \
                   --coach --against "$ROOT/docs/examples/hi-lo.toml" | tee shown.jsonl)"),
        mentions(R"("kind":"bet_grade")"));
    CHECK_THAT(sandbox.output("blackjack verify shown.jsonl"), mentions("Verified."));
    CHECK_NOTHROW(sandbox.output(R"(python3 "$ROOT/docs/examples/check_log.py" shown.jsonl)"));
    CHECK(pages_pass(sandbox / "shown.jsonl"));
}

}  // namespace blackjack::test
