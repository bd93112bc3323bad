// The databases of earlier releases, taken to a later format.
#include <blackjack/verify.hpp>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

std::string copy_fixture(int format = 1) {
    return fmt::format(R"(rm -f blackjack.db*; install -m 644 "$ROOT"/tests/fixtures/format-{}/games.db blackjack.db)",
                       format);
}

std::string version_and_columns(const Sandbox& sandbox) {
    return sandbox.output(
        R"sh(sqlite3 blackjack.db "SELECT user_version, (SELECT count(*) FROM pragma_table_info('events')),
        (SELECT count(*) FROM pragma_table_info('seals')) FROM pragma_user_version")sh");
}

constexpr const char* format_1 = "1|16|7\n";
constexpr const char* format_2 = "2|20|8\n";
constexpr const char* format_3 = "3|20|9\n";

void check_old_games(const Sandbox& sandbox, int format = 1) {
    CHECK_NOTHROW(
        sandbox.output(fmt::format(R"(game=0; for log in {}; do game=$((game + 1))
        blackjack export --game $game | cmp - "$ROOT/tests/fixtures/format-{}/$log.jsonl" || exit; done)",
                                   format == 1 ? "classic duel casino" : "classic european boxes fair", format)));
}

struct Migration {
    int from;
    Setup first_game;
    const char* to;
};

Migration any_migration() {
    const Setup limited{.seed = "x", .limits = {one_chip * 9}, .own_box = 1};
    return std::array{Migration{1, {"x", preset("european")}, format_2}, Migration{1, limited, format_3},
                      Migration{2, limited, format_3}}
        .at(GENERATE(0U, 1U, 2U));
}

/// It has been migrated and has the game, or neither.
bool check_all_or_nothing(const Sandbox& sandbox, const Migration& migration) {
    const Report report = verify(Database::open_to_read(sandbox / "blackjack.db"));
    CHECK(report.ok());
    check_old_games(sandbox, migration.from);
    const bool has_game = report.games.size() == (migration.from == 1 ? 4U : 5U);
    const char* const before = migration.from == 1 ? format_1 : format_2;
    CHECK(version_and_columns(sandbox) == (has_game ? migration.to : before));
    return has_game;
}

}  // namespace

TEST_CASE("a database is migrated by its first format 2 game and by nothing else") {
    const Sandbox sandbox;
    sandbox.output(copy_fixture());
    sandbox.output(R"(
        blackjack play --rules european --strategy dealer --db new.db; blackjack export --db new.db > new.jsonl
        blackjack verify; blackjack stats --game 1; blackjack diff 1 new.jsonl || test $? = 1
        blackjack play --rules european --bet 0 || test $? = 2
        sed '4s/"card":"./&x/' new.jsonl > bad.jsonl; blackjack import bad.jsonl || test $? = 1
        blackjack play --rules european --set hole_card=true --set boxes=1 --strategy dealer
        sqlite3 blackjack.db 'DROP TRIGGER seals_no_delete; CREATE INDEX mine ON events (card)')");
    CHECK(version_and_columns(sandbox) == format_1);

    sandbox.output(GENERATE("blackjack import new.jsonl", "blackjack play --set boxes=2 --strategy dealer"));
    CHECK(version_and_columns(sandbox) == format_2);
    check_old_games(sandbox);
    CHECK_THAT(sandbox.run("blackjack verify").out, mentions("seals_no_delete") && mentions("1 fault"));
    CHECK_THAT(sandbox.output("sqlite3 blackjack.db .indexes"), mentions("mine"));

    const std::string scripted = "blackjack play --seed 42 --rounds 2 --actions hhs";
    CHECK(sandbox.output(scripted + " > /dev/null; blackjack export") ==
          Sandbox().output(scripted + " > /dev/null; blackjack export"));
    CHECK(sandbox.run("sqlite3 blackjack.db 'UPDATE events SET box = 1'").status != 0);
}

TEST_CASE("a database goes to format 3 with its first game that needs it") {
    const Sandbox sandbox;
    const int from = GENERATE(1, 2);
    sandbox.output(copy_fixture(from) + "; blackjack keygen house.pem");
    const std::string before = version_and_columns(sandbox);
    sandbox.output(
        "blackjack play --strategy dealer --set peek=all --set natural_pays=6:5; blackjack play --label '' || test $? "
        "= 2");
    CHECK(version_and_columns(sandbox) == before);
    for (const std::string flags :
         {"--house-key house.pem", "--label x", "--box 1", "--bankroll 9", "--set betting=true --max-bet 9",
          "--set peek=ace", "--set split_by=rank", "--set natural_pays=7:5", "--set double=9-10"}) {
        INFO(flags);
        sandbox.output(copy_fixture(from) + "; blackjack play --strategy dealer " + flags);
        CHECK(version_and_columns(sandbox) == format_3);
        const Json start = json_lines(sandbox.output("blackjack export")).front();
        CHECK(start["format"] == 3);
        CHECK(start["rules"].size() == 22);
    }
    check_old_games(sandbox, from);
    CHECK_NOTHROW(
        sandbox.output("sqlite3 blackjack.db .dump | sqlite3 dumped.db; blackjack play --db dumped.db --label x "
                       "--strategy dealer; blackjack verify dumped.db"));
}

TEST_CASE("what only format 3 has is damage in an older game and so is a needless format 3") {
    const Sandbox sandbox;
    sandbox.output(R"(game=2; for flags in '--set boxes=2' '--label x'; do
        blackjack play --seed 42 --strategy dealer $flags; blackjack export | sed 's/,"seal.*/}/' > $game.jsonl; game=3; done)");
    for (const auto& [edit, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"('1s/"seed"/"label":"x",&/' 2.jsonl)", "unknown field 'label'"},
             {R"('1s/"decks"/"peek":"all",&/' 2.jsonl)", "unknown field 'peek'"},
             {"'1s/1:1/7:5/' 2.jsonl", "lower than the game needs"},
             {R"('1s/"started_by":"dealer"/"started_by":"remote"/' 2.jsonl)", "lower than the game needs"},
             {R"('3s/"stake"/"client_seed":"x",&/' 2.jsonl)", "'client_seed' does not belong"},
             {R"('3s/"stake"/"client_seed":"x",&/' 3.jsonl)", "only a fair game"},
             {R"('1s/,"label":"x"//' 3.jsonl)", "higher than the game needs"},
             {R"('1s/"label":"x"/"label":""/' 3.jsonl)", "'label' is empty"},
             {R"('1s/"label":"x"/"label":"\\n"/' 3.jsonl)", "without control characters"},
             {R"('1s/"label":"x"/"bankroll":150/' 3.jsonl)", "whole chips"},
             {R"('1s/"label":"x"/"min_bet":100/' 3.jsonl)", "needs betting"},
             {R"('1s/"label":"x"/"own_box":2/' 3.jsonl)", "the rules have 1 box"},
             {"'1s/fy16/draw16/' 3.jsonl", "unknown shuffle"}}) {
        const Result result = sandbox.run("sed " + edit + " > bad.jsonl; blackjack verify bad.jsonl");
        INFO(edit);
        CHECK(result.status == 1);
        CHECK_THAT(result.out, mentions(cause));
    }
}

TEST_CASE("a migration that meets a full disk at any write leaves the file whole") {
    const Sandbox sandbox;
    const Migration migration = any_migration();
    int failures = 0;
    for (bool finished = false; !finished; ++failures) {
        sandbox.output(copy_fixture(migration.from));
        {
            FailingDisk disk;
            const Database database = Database::open_to_write(sandbox / "blackjack.db");
            disk.fail_after(failures, SQLITE_FULL);
            try {
                Recorder::start(database, {migration.first_game});
                finished = true;
            } catch (const Error& error) {
                CHECK_THAT(error.what(), mentions("the disk is full"));
            }
            disk.fail_after(0, SQLITE_OK);
            // The same connection goes on, with the tables as they really are.
            Recorder::resume(database, GameId{1}).commit();
        }
        CHECK(check_all_or_nothing(sandbox, migration) == finished);
    }
    CHECK(failures > 4);
}

TEST_CASE("a migration that is killed at any write leaves the file whole") {
    const Sandbox sandbox;
    const Migration migration = any_migration();
    int kills = 0;
    for (bool finished = false; !finished; ++kills) {
        sandbox.output(copy_fixture(migration.from));
        const int status = in_child_process([&] {
            FailingDisk disk;
            disk.fail_after(kills, FailingDisk::sudden_death);
            Recorder::start(Database::open_to_write(sandbox / "blackjack.db"), {migration.first_game});
        });
        finished = status != 128 + SIGKILL;
        const bool has_game = check_all_or_nothing(sandbox, migration);
        if (finished) CHECK(has_game);
        CHECK_NOTHROW(sandbox.output("blackjack play --set boxes=3 --box 2 --strategy dealer && blackjack verify"));
    }
    CHECK(kills > 8);
}

TEST_CASE("readers and writers at work go on through a migration") {
    const Sandbox sandbox;
    sandbox.output(copy_fixture());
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
