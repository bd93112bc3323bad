// The fair games of format 2, which are read and finished.
#include <fmt/format.h>

#include "engine/dealing/secrets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::string example = R"("$ROOT/tests/cases/fair/game.jsonl")";
const std::string resume = "blackjack play --house-key house.pem --resume ";

Json verdict(const Sandbox& house, const std::string& arguments = "") {
    return Json::parse(house.output("blackjack verify --json " + arguments))["games"].back();
}

}  // namespace

TEST_CASE("resuming an old fair game finishes its round and discloses its shoe and there it ends") {
    const Sandbox house;
    house.output(copy_old_fair_game);
    CHECK_THAT(house.run(resume + "--actions s").err, mentions("--newest"));
    CHECK_THAT(house.output(resume + "--newest --actions ''"),
               mentions("Round 9 is open") && mentions("--newest") && mentions("not yet proved"));
    CHECK_THAT(house.output(resume + "--newest --strategy dealer --rounds 5"),
               mentions("reveals 7D") && mentions("is disclosed") && mentions("game is over"));
    const Json finished = verdict(house);
    CHECK(finished["rounds"] == 9);
    CHECK_FALSE(finished.contains("undisclosed_shoe"));
    CHECK_THAT(house.output(resume + "--newest --json --strategy dealer"),
               mentions(R"("over":"the game is over)") && !mentions("seq"));
    CHECK(verdict(house) == finished);
    CHECK(house.output("sqlite3 blackjack.db 'PRAGMA user_version'") == "2\n");
}

TEST_CASE("an old fair game that is resumed between rounds is only disclosed") {
    const Sandbox house;
    house.output(write_example_key + ("blackjack import " + example));
    const std::vector<Json> lines = json_lines(house.output(resume + "--newest --json --strategy dealer"));
    REQUIRE(lines.size() == 2);
    CHECK(lines[0]["kind"] == "disclose");
    CHECK(verdict(house)["shoes_ended_early"] == 2);

    Recorder game =
        Recorder::resume(Database::open_to_write(house / "blackjack.db"), GameId{1}, example_key(house), Copy::newest);
    CHECK(game.awaits() == Awaited::nothing);
    CHECK(game.submit(StartRound{.client_seed = "x"})->code == Refusal::Code::dealt_by_shoe);
}

TEST_CASE("a house that is killed at any write keeps an old game's last move and its disclosure together") {
    int writes = 0;
    for (int status = 1; status != 0; ++writes) {
        const Sandbox house;
        house.output(copy_old_fair_game);
        const HouseKey key = example_key(house);
        status = in_child_process([&] {
            FailingDisk disk;
            Recorder game =
                Recorder::resume(Database::open_to_write(house / "blackjack.db"), GameId{1}, key, Copy::newest);
            disk.fail_after(writes, FailingDisk::sudden_death);
            game.submit(Action::stand);
        });
        const Json found = verdict(house);
        CHECK(found.contains("open") == found.contains("undisclosed_shoe"));
    }
    CHECK(writes > 2);
}

TEST_CASE("an old fair game shows neither the secret of its last shoe nor its hole card before their time") {
    const Sandbox house;
    std::string shown = house.output(copy_old_fair_game + resume + "--newest --actions ''");
    for (const char* command :
         {"games --all-cards", "replay --all-cards", "replay --json --all-cards", "verify --all-cards", "export",
          "export --round 8", "find round:9", "review", "stats", "report", "report --round 9"})
        shown += house.output(fmt::format("blackjack {} 2>&1", command));
    const SecretChain chain(example_key(house).signer(), *from_hex<Salt>("000102030405060708090a0b0c0d0e0f"),
                            Dealt::by_shoe);
    CHECK_THAT(shown + house.read("blackjack.db"),
               mentions(hex_text(*chain.secret(3))) && !mentions(hex_text(*chain.secret(4))));
    CHECK_THAT(house.output("blackjack replay --round 9 --all-cards; blackjack report --round 9 | grep '\"round\":9'"),
               !mentions("7D") && !mentions("7♦") && !mentions("2S") && !mentions("2♠"));
    CHECK_THAT(house.output("blackjack verify"), mentions("not yet proved: shoe 4") && !mentions("Verified."));
}

TEST_CASE("import drops an old fair game's open round and later takes the rest") {
    const Sandbox house;
    const Json first = Json::parse(house.output("head -n 37 " + example + " | blackjack import - --json"));
    CHECK(first["events_added"] == 31);
    CHECK(first["rounds_added"] == 3);
    CHECK(first["dropped_open_round"] == true);
    CHECK_THAT(house.output("blackjack import " + example), mentions("Added to game 1: 5 rounds, 44 events"));
    CHECK(json_lines(house.output("blackjack export")) == json_lines(house.output("cat " + example)));
    CHECK(house.run("blackjack export > /dev/null").err.empty());
}

TEST_CASE("regress and diff read a fair log for its play but it is never re-recorded") {
    const Sandbox house;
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

TEST_CASE("an old fair round's excerpt is an ordinary stacked game") {
    const Sandbox house;
    const auto excerpt = json_lines(
        house.output("blackjack import " + example + " > /dev/null; blackjack export --round 3 | tee e.jsonl"));
    CHECK(excerpt[0]["format"] == 1);
    CHECK(excerpt[0]["origin"]["receipt"] == "30:" + text(cases("fair/game.jsonl")[29]["seal"]));
    CHECK(excerpt[6]["card"] == "6H");
    CHECK(excerpt.back()["kind"] == "settle");
    CHECK_FALSE(verdict(house, "e.jsonl").contains("house"));
    CHECK_THAT(house.run("blackjack export --round 8").err, mentions("not yet proved"));
    CHECK(house.output("blackjack find round:7..8 | grep -c 'not yet proved'") == "1\n");
    CHECK(house.output("blackjack replay | grep -c 'not yet proved'") == "1\n");
}

}  // namespace blackjack::test
