#include <blackjack/verify.hpp>

#include "store/sqlite/connection.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"
#include "tests/support/process.hpp"
#include "tests/support/server.hpp"

namespace blackjack::test {
namespace {

/// Root may write anywhere, so root runs the command as nobody.
std::string without_privilege(const std::string& arguments) {
    return "cp \"$(command -v blackjack)\" program; chmod 755 . program\n"
           "if [ \"$(id -u)\" = 0 ]; then as='setpriv --reuid=65534 --regid=65534 --clear-groups'; fi\n"
           "chmod a-w,a+r shelf shelf/*; $as ./program " +
           arguments + "; status=$?; chmod u+w shelf; exit $status";
}

}  // namespace

TEST_CASE("rows read in the sqlite3 shell as they do in a log") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 42 --rounds 2 --actions hhs");
    CHECK(
        sandbox.output("sqlite3 blackjack.db 'SELECT game, seq, round, kind, seat, card FROM events WHERE seq = 8'") ==
        "1|8|1|hit|player|9H\n");
    CHECK(sandbox.output("sqlite3 blackjack.db 'SELECT lower(hex(hash)) FROM seals WHERE seq = 21'") ==
          "b34063a22f051ea8e76779776551814c84f032eeacf5a8ba67cee26ac71681d3\n");
}

TEST_CASE("triggers refuse to change a row") {
    const Sandbox sandbox;
    record_game(Database::open_to_write(sandbox / "games.db"), "classic", 2);
    SQLite::Database raw((sandbox / "games.db").string(), SQLite::OPEN_READWRITE);
    for (const std::string table : {"events", "seals"}) {
        for (const std::string& sql : {"UPDATE " + table + " SET game = 2", "DELETE FROM " + table,
                                       "REPLACE INTO " + table + " SELECT * FROM " + table}) {
            CHECK_THROWS_WITH(raw.exec(sql), mentions("immutable"));
        }
    }
}

TEST_CASE("the recorder refuses an origin that the reader would call damage") {
    const Sandbox sandbox;
    const Database database = Database::open_to_write(sandbox / "games.db");
    const std::string receipt = "21:" + std::string(64, 'a');
    for (const Origin& origin : {Origin{0, receipt}, Origin{1LL << 60, receipt}, Origin{1, ""}, Origin{1, "\xFF"},
                                 Origin{1, "21:" + std::string(64, 'A')}, Origin{1, "0" + receipt}}) {
        INFO(origin.round << " " << origin.receipt);
        CHECK_THROWS_AS(Recorder::start(database, {{.seed = "s", .origin = origin}}), Error);
    }
    CHECK(database.games().empty());
    Recorder::start(database, {{.seed = "s", .origin = Origin{1, receipt}}});
    CHECK(verify(database).ok());
}

TEST_CASE("a writer syncs every commit unless it is told not to") {
    const Sandbox sandbox;
    const auto synchronous = [](const Database& database) {
        return database.connection()->sql().execAndGet("PRAGMA synchronous").getInt();
    };
    CHECK(synchronous(Database::open_to_write(sandbox / "games.db")) == 2);
    CHECK(synchronous(Database::open_to_write(sandbox / "games.db", Durability::normal)) == 1);
}

TEST_CASE("of two writers on one game the second is refused and nothing of its move is kept") {
    const Sandbox sandbox;
    Recorder first = record_game(Database::open_to_write(sandbox / "games.db"), "classic", 1);
    const Database other = Database::open_to_write(sandbox / "games.db");
    Recorder second = Recorder::resume(other, first.game());
    const State before = second.state();
    first.submit(StartRound{});
    CHECK_THROWS_WITH(second.submit(StartRound{}), mentions("another player has moved in game 1"));
    CHECK(second.state() == before);
    CHECK(Game(other, first.game(), Sealing::required).events() == first.state().seq);
}

TEST_CASE("the file alone holds everything once the last program has left") {
    const Sandbox sandbox;
    {
        auto writer = std::optional(record_game(Database::open_to_write(sandbox / "games.db"), "classic", 1));
        const Database reader = Database::open_to_read(sandbox / "games.db");
        writer->submit(StartRound{});
        writer.reset();
        CHECK(Game(reader, GameId{1}, Sealing::required).last_round() == 2);
    }
    CHECK(sandbox.output("ls -A") == "games.db\n");
    CHECK(GameFile::open(sandbox / "games.db").game(GameId{1}).last_round() == 2);
}

TEST_CASE("reading neither creates a database nor changes one") {
    const Sandbox sandbox;
    const std::string command =
        GENERATE("games", "replay", "verify", "export", "review", "find outcome:win", "diff 1 1");
    CHECK(sandbox.run("blackjack " + command).status == 2);
    CHECK(sandbox.output("ls -A").empty());

    sandbox.output("blackjack play --strategy dealer --rounds 3");
    const std::string before = sandbox.read("blackjack.db");
    sandbox.output("blackjack " + command);
    CHECK(sandbox.read("blackjack.db") == before);
    CHECK(sandbox.output("ls -A") == "blackjack.db\n");
}

TEST_CASE("a database in a read-only folder is read whole") {
    const Sandbox sandbox;
    const std::string files = GENERATE("games.db", "games.db games.db-wal", "games.db games.db-wal games.db-shm");
    {
        const Recorder open = record_game(Database::open_to_write(sandbox / "games.db"), "classic", 3);
        if (files != "games.db") sandbox.output("mkdir shelf; cp " + files + " shelf");  // its rows are only in the log
    }
    if (files == "games.db") sandbox.output("mkdir shelf; cp games.db shelf");
    CHECK_THAT(sandbox.run(without_privilege("verify --db shelf/games.db")).out,
               mentions("3 rounds") && mentions("Verified."));
    const Result writing = sandbox.run(without_privilege("play --db shelf/games.db --actions ''"));
    CHECK(writing.status == 2);
    CHECK_THAT(writing.err, mentions("shelf/games.db"));
}

TEST_CASE("a file that is not ours is refused and never written to") {
    const Sandbox sandbox;
    const std::string making = GENERATE("echo 'a shopping list' > other", "sqlite3 other 'CREATE TABLE events (what)'",
                                        "sqlite3 other 'PRAGMA journal_mode = WAL; CREATE TABLE notes (a)'",
                                        "sqlite3 other 'CREATE VIEW events AS WITH RECURSIVE n(game) AS (SELECT 1 "
                                        "UNION ALL SELECT game FROM n) SELECT * FROM n'");
    sandbox.output(making);
    const std::string before = sandbox.read("other");
    for (const std::string command :
         {"play --actions s", "verify", "games", "import \"$ROOT/tests/cases/sealed-log.jsonl\""}) {
        const Result result = sandbox.run("blackjack " + command + " --db other");
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("not a blackjack database"));
    }
    CHECK(sandbox.read("other") == before);
    CHECK(sandbox.output("ls -A") == "other\n");
}

TEST_CASE("an endless view put in place of our table is damage and is never run") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --actions ''; sqlite3 blackjack.db 'DROP TABLE events; "
        "CREATE VIEW events AS WITH RECURSIVE n(game) AS (SELECT 1 UNION ALL SELECT game FROM n) SELECT * FROM n'");
    const Result result = sandbox.run("blackjack verify");
    CHECK(result.status == 1);
    CHECK_THAT(result.out, mentions("'events' is missing or has been altered"));
}

TEST_CASE("a database rebuilt from a dump is still ours") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer --rounds 3; sqlite3 blackjack.db .dump | sqlite3 'odd ?#% name.db'");
    CHECK_THAT(sandbox.output("blackjack play --resume --strategy dealer --db odd*; blackjack verify --db odd*"),
               mentions("Game 1: 4 rounds") && mentions("Verified."));
}

TEST_CASE("format 1 opens and verifies and resumes") {
    const Sandbox sandbox;
    sandbox.output("cp \"$ROOT\"/tests/fixtures/format-1/* .; chmod u+w *; blackjack verify excerpt.jsonl");
    const auto receipts = lines_of(sandbox.read("receipts.txt"));
    REQUIRE(receipts.size() == 3);
    std::size_t game = 0;
    for (const std::string rules : {"classic", "duel", "casino"}) {
        const std::string& receipt = receipts[game];
        const std::string which = " --game " + std::to_string(++game);
        CHECK(sandbox.output("blackjack export --db games.db" + which) == sandbox.read(rules + ".jsonl"));
        CHECK_THAT(sandbox.output("blackjack import " + rules + ".jsonl"), mentions(receipt));
        sandbox.output("blackjack play --resume --strategy dealer --rounds 2 --db games.db" + which);
        CHECK_THAT(sandbox.output("blackjack verify --db games.db --receipt " + receipt + which),
                   mentions("47 rounds") && mentions("holds"));
    }
}

TEST_CASE("format 2 opens and verifies and resumes") {
    const Sandbox sandbox;
    sandbox.output("cp \"$ROOT\"/tests/fixtures/format-2/* .; chmod u+w *; blackjack verify excerpt.jsonl");
    const auto receipts = lines_of(sandbox.read("receipts.txt"));
    REQUIRE(receipts.size() == 4);
    sandbox.output(write_example_key);
    std::size_t game = 0;
    for (const std::string log : {"classic.jsonl", "european.jsonl", "boxes.jsonl", "fair.jsonl"}) {
        const std::string& receipt = receipts[game];
        const std::string which = " --game " + std::to_string(++game);
        CHECK(sandbox.output("blackjack export --db games.db" + which) == sandbox.read(log));
        CHECK_THAT(sandbox.output("blackjack import " + log), mentions(receipt));
        sandbox.output("blackjack play --resume --strategy dealer --rounds 2 --db games.db" + which +
                       (log == "fair.jsonl" ? " --house-key house.pem --newest" : ""));
        CHECK_THAT(sandbox.output("blackjack verify --db games.db --receipt " + receipt + which),
                   mentions(log == "fair.jsonl" ? "20 rounds" : "22 rounds") && mentions("holds"));
    }
}

TEST_CASE("format 3 opens and verifies and resumes, with its state folder") {
    const Sandbox sandbox;
    sandbox.output(R"(cp -r "$ROOT"/tests/fixtures/format-3/* .; chmod -R u+w .; blackjack verify excerpt.jsonl
        note=$(echo state/blackjack/players/*.json)
        base64 -d player-key.base64 | openssl pkey -inform DER -out "${note%.json}.pem")");
    sandbox.output(write_example_key);
    const std::string with_state = "XDG_STATE_HOME=$PWD/state ";
    const Server server(sandbox, "--db games.db", 0, with_state + "exec");
    const auto receipts = lines_of(sandbox.read("receipts.txt"));
    REQUIRE(receipts.size() == 4);
    std::size_t game = 0;
    for (const auto& [log, resuming] : {std::pair<std::string, std::string>{"limits.jsonl", "--db games.db --game 1"},
                                        {"own-box.jsonl", "--db games.db --game 2"},
                                        {"fair.jsonl", "--db games.db --game 3 --house-key house.pem"},
                                        {"served.jsonl", "--db mine.db --at " + server.url()}}) {
        const std::string& receipt = receipts[game];
        const std::string which = " --db games.db --game " + std::to_string(++game);
        CHECK(sandbox.output("blackjack export" + which) == sandbox.read(log));
        CHECK_THAT(sandbox.output("blackjack import " + log), mentions(receipt));
        sandbox.output(with_state + "blackjack play --resume --strategy dealer --rounds 2 " + resuming);
        CHECK_THAT(sandbox.output("blackjack verify --receipt " + receipt + which),
                   mentions("22 rounds") && mentions("holds"));
    }
    CHECK_THAT(sandbox.output("blackjack simulate --strategy plan.toml --rounds 10"), mentions("casino, decks=2"));
}

TEST_CASE("release 3's drill history opens with all that was learnt, and takes more") {
    const Sandbox sandbox;
    sandbox.output(R"(install -m 644 "$ROOT"/tests/fixtures/format-3/state/blackjack/drills/history.db .)");
    const std::string drill = "TZ=UTC SOURCE_DATE_EPOCH=1700000000 blackjack drill --history history.db --json ";
    const Json soft = Json::parse(sandbox.output(drill + "--progress"))["topics"][1];
    CHECK(soft["topic"] == "soft");
    CHECK((soft["known"] == 2 && soft["due"] == 1 && soft["asked"] == 3 && soft["right"] == 2));
    sandbox.output("echo hit | " + drill + "--questions 1");
    CHECK(Json::parse(sandbox.output(drill + "--progress"))["days"][0]["asked"] == 7);
}

TEST_CASE("a seed that a dump would change is refused if it is new and still opens if it is stored") {
    const Sandbox sandbox;
    sandbox.output(write_example_key);
    for (const std::string letter :
         {R"(\u0000)", R"(\t)", R"(\u007f)", R"(\u0085)", R"(\ufdd0)", R"(\uffff)", R"(\ud83f\udffe)"}) {
        CHECK_THAT(sandbox.output(R"(echo '{"client_seed":"a)" + letter +
                                  R"("}' | blackjack play --json --house-key house.pem)"),
                   mentions("seed cannot hold a") && !mentions("shuffle\",\"shoe"));
    }
    CHECK_THAT(sandbox.run(R"(blackjack play --seed $'a\xef\xbf\xbf' --db none.db)").err, mentions("noncharacter"));
    CHECK_FALSE(std::filesystem::exists(sandbox / "none.db"));
    const Database database = Database::open_to_write(sandbox / "library.db");
    CHECK_THROWS_WITH(Recorder::start(database, {{.seed = "\uFFFF"}}), mentions("noncharacter"));
    Recorder fair = Recorder::start(database, {{.seed = ""}}, HouseKey::read(sandbox / "house.pem"));
    CHECK(fair.submit(StartRound{.client_seed = std::string(1, '\0')}));
    CHECK_FALSE(fair.submit(StartRound{.client_seed = "é 対 🂡 \uFFFD"}));

    CHECK_THAT(sandbox.output(R"(blackjack import "$ROOT/tests/fixtures/format-2/odd-client-seed.jsonl" --db old.db
        blackjack play --db old.db --resume --strategy dealer --house-key house.pem --newest
        blackjack import "$ROOT/tests/fixtures/format-2/odd-seed.jsonl" --db old.db
        blackjack play --db old.db --resume --strategy dealer; blackjack verify old.db)"),
               mentions("Game 1: 2 rounds") && mentions("Game 2: 3 rounds") && mentions(R"(a\x00b\x09c)"));
}

TEST_CASE("a newer format is refused as newer") {
    const Sandbox sandbox;
    sandbox.output(
        R"sh(blackjack play --actions ''; blackjack export | sed 's/"format":1/"format":4,"novelty":true/' > new.jsonl
        cp blackjack.db row.db; sqlite3 blackjack.db 'PRAGMA user_version = 4'
        sqlite3 row.db "DROP TRIGGER events_no_update; UPDATE events SET setup = replace(setup, '\"format\":1', '\"format\":4')")sh");
    for (const std::string command :
         {"verify", "play --actions ''", "verify --db row.db", "import new.jsonl --db x.db", "regress new.jsonl"}) {
        const Result result = sandbox.run("blackjack " + command);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("made by a newer version"));
    }
}

}  // namespace blackjack::test
