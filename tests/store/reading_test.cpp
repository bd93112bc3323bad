// A reader who may not write, beside writers who come and go; and files as other people keep them.
#include <csignal>
#include <list>

#include <blackjack/verify.hpp>
#include <fmt/format.h>

#include "model/workspace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/users.hpp"

namespace blackjack::test {
namespace {

/// Leaves a game whose last rounds are only in the log.
void crash_a_game(const Sandbox& sandbox) {
    Process player("exec blackjack play --json --seed 42", sandbox.path());
    player.send("hit\nhit\nstand\n");
    player.read_until(R"("seq":21)");
    player.signal(SIGKILL);
    player.wait();
}

void settle(inspector::Workspace& workspace, const std::function<bool()>& condition) {
    REQUIRE(eventually([&] {
        workspace.update(inspector::Clock::now());
        return !workspace.busy() && condition();
    }));
}

}  // namespace

TEST_CASE("an auditor reads beside short plays and neither fails nor leaves anything", "[slow]") {
    const SharedFolder folder(GENERATE("755", "777", "1777"));
    std::list<Process> auditors;
    for (const char* reading : {"verify", "find outcome:win"}) {
        auditors.emplace_back(fmt::format("reads=0; until [ -e stop ]; do {} 2>&1 >/dev/null | grep -v ' found$'; "
                                          "reads=$((reads + 1)); done; [ $reads -gt 10 ]",
                                          SharedFolder::as_auditor(reading)),
                              folder.sandbox.path());
    }
    const Result plays =
        folder.sandbox.run(fmt::format("for i in $(seq {}); do {} > /dev/null; done; touch stop", 100 * effort(),
                                       SharedFolder::as_operator("play --strategy dealer --rounds 3")));
    CHECK(plays.err.empty());
    for (Process& auditor : auditors) {
        CHECK(auditor.read_to_end().empty());
        CHECK(auditor.wait().status == 0);
    }
    CHECK(folder.listing() == "games.db\n");
}

TEST_CASE("an auditor who tries to write is refused and leaves nothing") {
    const SharedFolder folder("1777");
    folder.sandbox.output("chmod 444 shared/games.db");
    CHECK_THAT(folder.sandbox.run(SharedFolder::as_auditor("play --strategy dealer")).err, mentions("read-only"));
    CHECK(folder.listing() == "games.db\n");
}

TEST_CASE("an auditor who may not read is told so") {
    const SharedFolder folder("755");
    folder.sandbox.output("chmod 600 shared/games.db");
    CHECK_THAT(folder.sandbox.run(SharedFolder::as_auditor("verify")).err,
               mentions("you may not read shared/games.db"));
}

TEST_CASE("a stalled auditor holds nobody up and then reads on through all that changed") {
    const SharedFolder folder("755");
    folder.sandbox.output(SharedFolder::as_operator("play --strategy dealer --rounds 5000"));
    const std::string whole = folder.sandbox.output(SharedFolder::as_auditor("export"));

    Process auditor("exec 2>/dev/null " + SharedFolder::as_auditor("export --game 2"), folder.sandbox.path());
    const std::string start = auditor.read_until("\n");
    for (const char* game : {"1", "2", "1"})
        folder.sandbox.output(
            SharedFolder::as_operator("play --resume --strategy dealer --rounds 3000 --game " + std::string(game)));
    CHECK(folder.listing() == "games.db\n");
    CHECK((start + auditor.read_to_end() == whole));
    CHECK(auditor.wait().status == 0);
}

TEST_CASE("a game is followed from one short play to the next") {
    const SharedFolder folder("755");
    inspector::Workspace watcher([] {});
    watcher.open({.file = folder.sandbox / "shared/games.db", .follow = true});
    for (RoundNumber rounds = 3; rounds < 3000; rounds += 1000) {
        settle(watcher,
               [&] { return watcher.open_game() != nullptr && watcher.open_game()->game().last_round() == rounds; });
        CHECK(watcher.open_file()->audit().verdict() == inspector::Verdict::verified);
        folder.sandbox.output(SharedFolder::as_operator("play --resume --strategy dealer --rounds 1000"));
        CHECK(folder.listing() == "games.db\n");
    }
}

TEST_CASE("reading a crashed game sees all of it and changes no byte") {
    const Sandbox sandbox;
    crash_a_game(sandbox);
    sandbox.output(GENERATE("true", "rm blackjack.db-shm", "touch -d yesterday blackjack.db-wal"));
    const std::string fingerprint = "sha256sum *; stat -c '%n %y' *";
    const std::string before = sandbox.output(fingerprint);
    CHECK_THAT(before, mentions("blackjack.db-wal"));

    // With no room for even one byte, as on a full disk.
    CHECK_THAT(sandbox.output("(ulimit -f 0; blackjack verify 2>&1) | cat"),
               mentions("2 rounds") && mentions("Verified."));
    sandbox.output(
        "for call in games replay export review 'find soft' 'diff 1 1' 'regress .'; do blackjack $call; done");
    CHECK(sandbox.output(fingerprint) == before);

    sandbox.output("blackjack play --resume --strategy dealer; blackjack verify");
    CHECK(sandbox.output("ls -A") == "blackjack.db\n");
}

TEST_CASE("a log that a crash left without a whole commit is read as empty") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --strategy dealer");
    crash_a_game(sandbox);
    sandbox.output(GENERATE("truncate -s 0 *-wal", "truncate -s 32 *-wal", "truncate -s 60 *-wal",
                            "head -c 9000 /dev/zero > blackjack.db-wal"));
    CHECK_THAT(sandbox.output("blackjack verify 2>&1"),
               mentions("Verified.") && !mentions("Game 2") && !mentions("waiting"));
}

TEST_CASE("a program that has just read a crashed game can write it and sees its own moves") {
    const Sandbox sandbox;
    crash_a_game(sandbox);
    sandbox.output("touch -d yesterday blackjack.db-wal");
    const Database reader = Database::open_to_read(sandbox / "blackjack.db");
    CHECK(verify(reader).ok());
    const Database writer = Database::open_to_write(sandbox / "blackjack.db");
    for (std::size_t games = 2; games < 10; ++games) {
        record_game(writer, "classic", 1);
        CHECK(reader.games().size() == games);
    }
}

TEST_CASE("opening a side file in the inspector keeps the locks on it") {
    const Sandbox sandbox;
    inspector::Workspace workspace([] {});
    sandbox.output("blackjack play --strategy dealer");
    workspace.open({sandbox / "blackjack.db"});
    settle(workspace, [] { return true; });
    workspace.start_playing(sandbox / "blackjack.db", {.seed = "42"});
    sandbox.output("ln -s blackjack.db-shm link");

    const std::string try_to_lock = R"sh(python3 -c "
import fcntl, sys
fcntl.lockf(open(sys.argv[1], 'r+b'), fcntl.LOCK_EX | fcntl.LOCK_NB)" )sh";
    for (const char* side : {"blackjack.db-shm", "blackjack.db-wal", "link"}) {
        workspace.open({sandbox / side});
        settle(workspace, [] { return true; });
        CHECK_THAT(workspace.notice().value().text, mentions("only a part of a database"));
        for (const char* file : {"blackjack.db-shm", "blackjack.db"})
            CHECK_THAT(sandbox.run(try_to_lock + file).err, mentions("BlockingIOError") || mentions("PermissionError"));
    }
}

TEST_CASE("other people's habits are not damage") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed '♠' --strategy dealer --rounds 50; blackjack export > before.jsonl");
    sandbox.output(GENERATE(
        R"sh(sqlite3 blackjack.db "CREATE INDEX by_seed ON events(json_extract(setup,'$.seed'))")sh",
        R"sh(sqlite3 blackjack.db "CREATE TABLE notes (a); CREATE VIEW v AS SELECT setup->>'seed' FROM events; ANALYZE; VACUUM")sh",
        R"sh({ echo "PRAGMA encoding = 'UTF-16le';"; sqlite3 blackjack.db .dump; } | sqlite3 wide.db; mv wide.db blackjack.db)sh",
        R"sh({ echo "PRAGMA encoding = 'UTF-16be';"; sqlite3 blackjack.db .dump; } | sqlite3 wide.db; mv wide.db blackjack.db)sh",
        R"sh(sqlite3 blackjack.db "VACUUM INTO 'copy.db'"; mv copy.db blackjack.db)sh"));
    CHECK(sandbox.output("blackjack export") == sandbox.read("before.jsonl"));
    CHECK_THAT(
        sandbox.output("blackjack play --resume --strategy dealer; blackjack play --strategy dealer; blackjack "
                       "replay --game 1 --round 45; blackjack verify; sqlite3 blackjack.db 'PRAGMA integrity_check'"),
        mentions("Game 1: 51 rounds") && mentions("Verified.\nok\n"));
}

TEST_CASE("what cannot be used is refused by name and is not called damaged") {
    const Sandbox sandbox;
    const std::string deep = replace_all("ddd", "d", std::string(200, 'd') + "/");
    sandbox.output(fmt::format(R"sh(blackjack play --strategy dealer; mkdir -p {0}
        for copy in {0}deep.db column.db object.db; do cp blackjack.db $copy; done
        sqlite3 column.db 'ALTER TABLE events ADD COLUMN note TEXT'
        sqlite3 object.db ".dbconfig defensive off" "CREATE VIEW mine AS SELECT 1; PRAGMA writable_schema = ON;
            UPDATE sqlite_schema SET sql = 'CREATE VIEW mine AS SELECT IN A NEWER DIALECT' WHERE name = 'mine'")sh",
                               deep));
    for (const auto& [file, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {deep + "deep.db", "SQLite takes 503"}, {"column.db", "a column 'note'"}, {"object.db", "(mine)"}}) {
        for (const std::string call :
             {"verify --db ", "verify ", "replay ", "regress ", "play --strategy dealer --db "}) {
            const Result result = sandbox.run("blackjack " + call + file);
            INFO(call << file);
            CHECK(result.status == 2);
            CHECK_THAT(result.err, mentions(cause) && !mentions("damaged") && !mentions("restore"));
        }
    }
}

}  // namespace blackjack::test
