// Fair games at the command line.
#include <csignal>
#include <numeric>

#include <fmt/format.h>

#include "engine/dealing/fair_shoes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::string play = "blackjack play --house-key house.pem ";
const std::string example = R"("$ROOT/tests/cases/fair/game.jsonl")";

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

TEST_CASE("play discloses its shoe however it stops between rounds") {
    const House house;
    for (const std::string& stopping :
         {play + "--strategy dealer --rounds 2", play + "--actions ssssssss || test $? = 2",
          R"(printf '%s\n' '{"client_seed":"x"}' 1 s leave | )" + play + "--json --set betting=true --bet ask",
          R"(printf '%s\n' 1 s | )" + play + "--set betting=true --bet ask",
          play + "--json --strategy dealer --rounds 50000 | head -n 2"}) {
        INFO(stopping);
        house.output(stopping);
        const Json verdict = house.verdict();
        CHECK(verdict["rounds"] > 0);
        CHECK_FALSE(verdict.contains("undisclosed_shoe"));
    }

    Process game("exec " + play + "--json --strategy dealer --rounds 50000", house.path());
    game.read_until("settle");
    game.signal(SIGINT);
    CHECK_THAT(lines_of(game.read_to_end()).end()[-2], mentions("disclose"));
    CHECK(game.wait().status == 0);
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
    CHECK_THAT(ending, mentions("--house-key 'house.pem'") && mentions("not yet proved") &&
                           mentions(text(verdict["signed_receipt"])));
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
    house.output("blackjack keygen other.pem; blackjack import " + example);
    CHECK_THAT(house.run("blackjack play --resume").err, mentions("--house-key"));
    CHECK_THAT(house.run("blackjack play --resume --house-key other.pem").err, mentions("another key"));
    CHECK_THAT(house.output(play + "--resume --json --rounds 9 < <(yes $'stand\\ndecline')"),
               !mentions(R"(["client_seed"])"));
    CHECK(house.verdict()["client_seeds"] == Json{"lucky 7", "運"});
    CHECK(house.verdict()["rounds"] == 17);
}

TEST_CASE("nothing that is stored or shown or exported holds the key or a secret or a hole card before its time") {
    const House house;
    house.output("blackjack import " + example);
    // Round 9 stays open, and its hole card is the seven of diamonds.
    std::string shown = house.output(play + "--resume --actions ''");
    for (const char* command :
         {"games --all-cards", "games --json --all-cards", "replay --all-cards", "replay --json --all-cards",
          "replay --round 9 --all-cards", "verify --all-cards", "verify --json", "export", "export --format csv",
          "export --round 8", "find round:9", "find --json round:9", "review", "stats", "report", "report --round 9",
          "regress blackjack.db", "play --resume --json --house-key house.pem < /dev/null"})
        shown += house.output(fmt::format("blackjack {} 2>&1", command));
    shown += house.run("blackjack diff --all-cards 1 " + example).out;
    const std::string stored = house.read("blackjack.db");

    const HouseKey key = HouseKey::read(house / "house.pem");
    const SecretChain chain(key.signer(), *from_hex<Salt>("000102030405060708090a0b0c0d0e0f"));
    HouseSecret private_key;
    std::iota(private_key.bytes.begin(), private_key.bytes.end(), 0);
    CHECK_THAT(shown, mentions(hex_text(*chain.secret(3))));
    for (const HouseSecret& secret : {private_key, *chain.secret(4), *chain.secret(5), *chain.secret(last_fair_shoe)}) {
        for (const std::string& form : {hex_text(secret), std::string(secret.bytes.begin(), secret.bytes.end()),
                                        lines_of(house.read("house.pem"))[1]})
            CHECK((shown + stored).find(form) == std::string::npos);
    }
    const std::string last_round =
        "blackjack replay --round 9 --all-cards; blackjack report --round 9 | grep -E '\"round\":9|data-seq'; "
        "sqlite3 blackjack.db 'SELECT * FROM events WHERE round = 9'";
    CHECK_THAT(house.output(last_round), !mentions("7D") && !mentions("7♦") && !mentions("2S") && !mentions("2♠"));
    CHECK_THAT(house.output(play + "--resume --actions s"), mentions("reveals 7D"));
}

TEST_CASE("verify says who signed and what is not yet proved") {
    const House house;
    const std::string verdict = house.output("blackjack verify " + example);
    CHECK_THAT(verdict, mentions("not yet proved: shoe 4") && mentions(example_house) && mentions("own word") &&
                            !mentions("Verified."));
    CHECK_THAT(house.output("blackjack verify " + example + " --house " + upper_case(example_house)),
               !mentions("own word"));
    CHECK(house.run("blackjack verify " + example + " --house house.pem").status == 2);

    const Result seeded = house.run(
        std::string("blackjack play --actions '' > /dev/null; blackjack verify --json --house ") + example_house);
    CHECK(seeded.status == 1);
    CHECK(Json::parse(seeded.out)["faults"][0]["check"] == "signature");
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

TEST_CASE("import drops a fair game's open round and later takes the rest") {
    const House house;
    const Json first = Json::parse(house.output("head -n 37 " + example + " | blackjack import - --json"));
    CHECK(first["events_added"] == 31);
    CHECK(first["rounds_added"] == 3);
    CHECK(first["dropped_open_round"] == true);
    CHECK_THAT(house.output("blackjack import " + example), mentions("Added to game 1: 5 rounds, 44 events"));
    CHECK(json_lines(house.output("blackjack export")) == json_lines(house.output("cat " + example)));
    CHECK(house.run("blackjack export > /dev/null").err.empty());
}

TEST_CASE("regress and diff read a fair log for its play but it is never re-recorded") {
    const House house;
    house.output(R"(sed -E 's/,"seal".*/}/' )" + example +
                 " > bare.jsonl; blackjack regress bare.jsonl; blackjack diff bare.jsonl " + example);
    const Result result =
        house.run("sed -i '44s/\"card\":\"../\"card\":\"XX/; 9s/2D/2H/' bare.jsonl; blackjack regress bare.jsonl");
    CHECK(result.status == 1);
    CHECK_THAT(result.out, mentions("bare.jsonl:9") && mentions("not the card that was dealt face down"));
    const std::string before = house.read("bare.jsonl");
    CHECK_THAT(house.run("blackjack regress bare.jsonl --update").err, mentions("cannot be re-recorded"));
    CHECK(house.read("bare.jsonl") == before);
}

TEST_CASE("a fair round's excerpt is an ordinary stacked game") {
    const House house;
    const auto excerpt = json_lines(
        house.output("blackjack import " + example + " > /dev/null; blackjack export --round 3 | tee e.jsonl"));
    CHECK(excerpt[0]["format"] == 1);
    CHECK(excerpt[0]["origin"]["receipt"] == "30:" + text(cases("fair/game.jsonl")[29]["seal"]));
    CHECK(excerpt[6]["card"] == "6H");
    CHECK(excerpt.back()["kind"] == "settle");
    CHECK_FALSE(house.verdict("e.jsonl").contains("house"));
    CHECK_THAT(house.run("blackjack export --round 8").err, mentions("not yet proved"));
    CHECK(house.output("blackjack find round:7..8 | grep -c 'not yet proved'") == "1\n");
    CHECK(house.output("blackjack replay | grep -c 'not yet proved'") == "1\n");
}

}  // namespace blackjack::test
