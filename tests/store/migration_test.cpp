// Release 1's database, taken to format 2.
#include <blackjack/verify.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

constexpr const char* copy_fixture =
    R"(rm -f blackjack.db*; cp "$ROOT"/tests/fixtures/format-1/games.db blackjack.db; chmod u+w blackjack.db)";

std::string version_and_columns(const Sandbox& sandbox) {
    return sandbox.output(
        R"sh(sqlite3 blackjack.db "SELECT user_version, (SELECT count(*) FROM pragma_table_info('events')) FROM pragma_user_version")sh");
}

constexpr const char* format_1 = "1|16\n";
constexpr const char* format_2 = "2|20\n";

void check_old_games(const Sandbox& sandbox) {
    CHECK_NOTHROW(sandbox.output(R"(game=0; for rules in classic duel casino; do game=$((game + 1))
        blackjack export --game $game | cmp - "$ROOT/tests/fixtures/format-1/$rules.jsonl" || exit; done)"));
}

/// It has been migrated and has the game, or neither.
bool check_all_or_nothing(const Sandbox& sandbox) {
    const Report report = verify(Database::open_to_read(sandbox / "blackjack.db"));
    CHECK(report.ok());
    check_old_games(sandbox);
    const bool has_game = report.games.size() == 4;
    CHECK(version_and_columns(sandbox) == (has_game ? format_2 : format_1));
    return has_game;
}

}  // namespace

TEST_CASE("a database is migrated by its first format 2 game and by nothing else") {
    const Sandbox sandbox;
    sandbox.output(copy_fixture);
    sandbox.output(R"(
        blackjack play --rules european --strategy dealer --db new.db; blackjack export --db new.db > new.jsonl
        blackjack verify; blackjack stats --game 1; blackjack diff 1 new.jsonl || test $? = 1
        blackjack play --rules european --bet 0 || test $? = 2
        sed '4s/"card":"./&x/' new.jsonl > bad.jsonl; blackjack import bad.jsonl || test $? = 1
        blackjack play --rules european --set hole_card=true --set boxes=1 --strategy dealer
        sqlite3 blackjack.db 'DROP TRIGGER seals_no_delete; CREATE INDEX mine ON events (card)')");
    CHECK(version_and_columns(sandbox) == format_1);

    sandbox.output(GENERATE("blackjack import new.jsonl", "blackjack play --set boxes=2 --strategy dealer",
                            "blackjack keygen house.pem; blackjack play --house-key house.pem --strategy dealer"));
    CHECK(version_and_columns(sandbox) == format_2);
    check_old_games(sandbox);
    CHECK_THAT(sandbox.run("blackjack verify").out, mentions("seals_no_delete") && mentions("1 fault"));
    CHECK_THAT(sandbox.output("sqlite3 blackjack.db .indexes"), mentions("mine"));

    const std::string scripted = "blackjack play --seed 42 --rounds 2 --actions hhs";
    CHECK(sandbox.output(scripted + " > /dev/null; blackjack export") ==
          Sandbox().output(scripted + " > /dev/null; blackjack export"));
    CHECK(sandbox.run("sqlite3 blackjack.db 'UPDATE events SET box = 1'").status != 0);
}

TEST_CASE("a migration that meets a full disk at any write leaves the file whole") {
    const Sandbox sandbox;
    int failures = 0;
    for (bool finished = false; !finished; ++failures) {
        sandbox.output(copy_fixture);
        {
            FailingDisk disk;
            const Database database = Database::open_to_write(sandbox / "blackjack.db");
            disk.fail_after(failures, SQLITE_FULL);
            try {
                Recorder::start(database, {{"x", preset("european")}});
                finished = true;
            } catch (const Error& error) {
                CHECK_THAT(error.what(), mentions("the disk is full"));
            }
            disk.fail_after(0, SQLITE_OK);
            // The same connection goes on, with the tables as they really are.
            Recorder::resume(database, GameId{1}).commit();
        }
        CHECK(check_all_or_nothing(sandbox) == finished);
    }
    CHECK(failures > 4);
}

TEST_CASE("a migration that is killed at any write leaves the file whole") {
    const Sandbox sandbox;
    int kills = 0;
    for (bool finished = false; !finished; ++kills) {
        sandbox.output(copy_fixture);
        const int status = in_child_process([&] {
            FailingDisk disk;
            disk.fail_after(kills, FailingDisk::sudden_death);
            Recorder::start(Database::open_to_write(sandbox / "blackjack.db"), {{"x", preset("european")}});
        });
        finished = status != 128 + SIGKILL;
        const bool has_game = check_all_or_nothing(sandbox);
        if (finished) CHECK(has_game);
        CHECK_NOTHROW(sandbox.output("blackjack play --set boxes=3 --strategy dealer && blackjack verify"));
    }
    CHECK(kills > 8);
}

TEST_CASE("readers and writers at work go on through a migration") {
    const Sandbox sandbox;
    sandbox.output(copy_fixture);
    Process writer("exec blackjack play --strategy dealer --rounds 100000000", sandbox.path());
    writer.read_until("sealed as");
    Process auditor("until [ -e stop ]; do blackjack verify --game 3 && blackjack games || exit; done > /dev/null",
                    sandbox.path());
    const Database reading = Database::open_to_read(sandbox / "blackjack.db");
    const auto half_read = reading.read(GameId{1});
    REQUIRE(half_read->next() != nullptr);
    Recorder idle = Recorder::start(Database::open_to_write(sandbox / "blackjack.db"), {{"idle"}});

    sandbox.output(
        "for boxes in 2 7; do blackjack play --rules european --set boxes=$boxes --strategy dealer --rounds 30 & done; "
        "wait");
    CHECK(version_and_columns(sandbox) == format_2);
    CHECK(all_records(*half_read).size() == 441);
    CHECK_FALSE(idle.submit(StartRound{}));
    CHECK(verify(reading, {.game = GameId{7}}).games.front().rounds == 30);

    sandbox.write("stop", "");
    CHECK(auditor.wait().status == 0);
    writer.signal(SIGINT);
    writer.read_to_end();
    CHECK(writer.wait().status == 0);
    CHECK(verify(reading).ok());
    check_old_games(sandbox);
}

TEST_CASE("what only format 2 has is damage in a format 1 game and so is a needless format 2") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --set boxes=2 --strategy dealer --db two.db; blackjack play --seed 42 --actions hh --db "
        "two.db\n"
        "blackjack export --db two.db | sed 's/,\"seal.*/}/' > one.jsonl; blackjack export --db two.db --game 1 | sed "
        "'s/,\"seal.*/}/' > two.jsonl\n"
        "blackjack verify one.jsonl && blackjack verify two.jsonl");
    for (const auto& [edit, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"('4s/"seat"/"box":1,&/' one.jsonl)", "'box' does not belong"},
             {R"('3s/"stake"/"stakes":[100,100],&/' one.jsonl)", "'stakes' does not belong"},
             {"'s/player_bust/charlie/' one.jsonl", "'reason' cannot be 'charlie'"},
             {R"('s/"decks"/"boxes":1,&/' one.jsonl)", "unknown field 'boxes'"},
             {R"('s/"boxes":2/"boxes":1/' two.jsonl)", "higher than the game needs"},
             {R"('s/"charlie":0,//' two.jsonl)", "'charlie' is missing"},
             {R"('s/\[100,100\]/"&"/' two.jsonl)", "'stakes' cannot be"},
             {R"('s/\[100,100\]/[100,100,100]/' two.jsonl)", "2 boxes"},
             {R"('s/"stake":200/"stake":100/' two.jsonl)", "another event"},
             {R"('4s/"box":1,//' two.jsonl)", "another event"}}) {
        const Result result = sandbox.run("sed " + edit + " > bad.jsonl; blackjack verify bad.jsonl");
        INFO(edit);
        CHECK(result.status == 1);
        CHECK_THAT(result.out, mentions(cause));
    }
    CHECK_THAT(
        sandbox
            .run(
                "sqlite3 two.db '.dbconfig enable_trigger off' 'UPDATE events SET box = 1 WHERE game = 2 AND seq = 4'\n"
                "blackjack verify two.db")
            .out,
        mentions("'box' does not belong"));
}

}  // namespace blackjack::test
