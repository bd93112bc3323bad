#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("a backup has what only the log of a running game has and all that is the owner's") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer; chmod 600 blackjack.db\n"
        R"sh(sqlite3 blackjack.db "CREATE TABLE mine (note); INSERT INTO mine VALUES ('kept')")sh");
    Process bot("exec blackjack play --json --seed 42", sandbox.path());
    bot.send("hit\nhit\n");
    bot.read_until(R"("seq":16)");
    const bool has_crashed = GENERATE(false, true);
    if (has_crashed) {
        bot.signal(SIGKILL);
        bot.wait();
    }
    const std::string survey = "cat blackjack.db blackjack.db-wal | sha256sum";
    const std::string before = sandbox.output(survey);
    CHECK_THAT(sandbox.output("mkdir safe; blackjack backup safe/copy.db"), mentions("2 games and 2 rounds"));
    CHECK(sandbox.output(survey) == before);
    CHECK(sandbox.output("ls -A safe; stat -c %a safe/copy.db") == "copy.db\n600\n");
    CHECK(sandbox.output("blackjack export --db safe/copy.db") == sandbox.output("blackjack export"));
    CHECK(sandbox.output("sqlite3 safe/copy.db 'PRAGMA integrity_check; SELECT * FROM mine'") == "ok\nkept\n");
    CHECK(sandbox.run("blackjack backup safe/copy.db").status == 0);
    CHECK_THAT(sandbox.output("blackjack backup - | cat > piped.db; blackjack play --resume --actions s --db piped.db"),
               mentions("after 2 rounds"));
}

TEST_CASE("backups beside writers that come and go are whole and each replaces the last") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --strategy dealer --rounds 20000");
    Process writers("while [ ! -e stop ]; do blackjack play --strategy dealer --rounds 20 > /dev/null || exit; done",
                    sandbox.path());
    std::size_t games = 1;
    for (int backups = 0; backups < 3 || games < 10; ++backups) {
        REQUIRE(backups < 100);
        const Json report = Json::parse(sandbox.output("blackjack backup copy.db --json"));
        CHECK(report == Json::parse(sandbox.output("blackjack verify copy.db --json")));
        CHECK(report["games"].size() >= games);
        games = report["games"].size();
    }
    sandbox.write("stop", "");
    CHECK(writers.wait().status == 0);
}

TEST_CASE("a backup replaces no database that has anything of its own") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 42 --actions ''; blackjack backup copy.db");
    const auto [change, cause] = GENERATE(table<std::string, std::string>(
        {{"blackjack play --db copy.db --actions ''", "not an earlier copy"},
         {"blackjack play --db copy.db --resume --actions h", "not an earlier copy"},
         {"blackjack play --db copy.db --resume --actions h; blackjack play --resume --actions s",
          "not an earlier copy"},
         {"rm copy.db; sqlite3 copy.db 'CREATE TABLE t (c)'", "not a blackjack database"},
         {"sqlite3 copy.db 'CREATE TABLE notes (c)'", "of your own"},
         {"sqlite3 blackjack.db 'CREATE TABLE t (c)'; blackjack backup copy.db; sqlite3 copy.db 'INSERT INTO t VALUES "
          "(1)'",
          "of your own"},
         {"touch copy.db-wal", "in use"},
         {"ln -f blackjack.db copy.db", "the database itself"}}));
    const std::string before = sandbox.output("{ " + change + "; } > /dev/null; sha256sum copy.db");
    const Result result = sandbox.run("blackjack backup copy.db");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions(cause));
    CHECK(sandbox.output("sha256sum copy.db") == before);
}

TEST_CASE("a damaged database never takes the place of its backup") {
    const Sandbox sandbox;
    const std::string before = sandbox.output(
        "blackjack play --strategy dealer --rounds 3 > /dev/null; blackjack backup copy.db > /dev/null; sha256sum "
        "copy.db");
    const Result result = sandbox.run(
        "sqlite3 blackjack.db '.dbconfig enable_trigger off' 'UPDATE events SET net = 7 WHERE round = 1 AND net IS NOT "
        "NULL'; blackjack backup copy.db");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions("blackjack.db is damaged") && mentions("no backup was made"));
    CHECK(sandbox.output("sha256sum copy.db; ls -A") == before + "blackjack.db\ncopy.db\n");
}

TEST_CASE("a backup that is interrupted leaves nothing") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --strategy dealer --rounds 2000; mkdir temporary; mkfifo pipe");
    const Process stalled("exec 3< pipe; read -r", sandbox.path());
    Process backup("TMPDIR=temporary exec blackjack backup pipe 2>&1", sandbox.path());
    REQUIRE(eventually([&] { return !std::filesystem::is_empty(sandbox / "temporary"); }));
    backup.signal(SIGTERM);
    CHECK_THAT(backup.read_to_end(), mentions("no backup was made"));
    CHECK(backup.wait().status == 2);
    CHECK(std::filesystem::is_empty(sandbox / "temporary"));
}

}  // namespace blackjack::test
