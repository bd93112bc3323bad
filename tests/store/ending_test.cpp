// Files that move, locks that are held, and signals.
#include <csignal>
#include <latch>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <blackjack/system.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

/// A bot that has played round 1 and is asked for its move in round 2.
class BotAtPrompt : public Process {
public:
    explicit BotAtPrompt(const Sandbox& sandbox, const std::string& options = "")
        : Process("exec blackjack play --json --seed 42 2>&1 " + options, sandbox.path()) {
        send("hit\nhit\n");
        read_until(R"("seq":16)");
        read_until("prompt");
    }
};

/// Another program's transaction.
class Held {
public:
    Held(const std::filesystem::path& file, const char* sql) : database_(file.string(), SQLite::OPEN_READWRITE) {
        database_.exec(sql);
    }

    void let_go() { database_.exec("ROLLBACK"); }

private:
    SQLite::Database database_;
};

constexpr const char* a_read = "BEGIN; SELECT count(*) FROM events";
constexpr const char* a_write = "BEGIN IMMEDIATE";
constexpr const char* as_a_vacuum_copy = R"sh(sqlite3 blackjack.db "VACUUM INTO 'copy.db'"; mv copy.db blackjack.db)sh";

bool has_child_in_state(const Process& process, const std::string& state) {
    return Sandbox()
               .run(fmt::format("cat /proc/$(cat /proc/{0}/task/{0}/children | tr -d ' ')/stat", process.id()))
               .out.find(state) != std::string::npos;
}

}  // namespace

TEST_CASE("a database that is renamed during play takes all that was shown with it") {
    const Sandbox sandbox;
    const auto [moving, place] = GENERATE(table<std::string, std::string>(
        {{"mv one/games.db one/moved.db", "one/moved.db"}, {"mv one two", "two/games.db"}}));
    sandbox.output("mkdir one");
    BotAtPrompt bot(sandbox, "--db one/games.db");
    sandbox.output(moving);
    bot.send(GENERATE("stand\n", "quit\n"));
    CHECK_THAT(bot.read_to_end(), mentions("was moved to") && mentions(place) && !mentions("reveal"));
    CHECK(bot.wait().status == 2);
    CHECK_THAT(sandbox.output("blackjack verify " + place), mentions("16 events") && mentions("Verified."));
    CHECK(sandbox.output("blackjack play --resume --actions s --db " + place + " > /dev/null; ls */*") == place + "\n");
}

TEST_CASE("a database that is deleted or replaced during play is said to be and its log is set aside") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --strategy dealer --db other.db");
    BotAtPrompt bot(sandbox);
    const bool replaced = GENERATE(false, true);
    sandbox.output(std::string("cp blackjack.db copy.db; ") +
                   (replaced ? "mv other.db blackjack.db" : "rm blackjack.db"));
    if (!replaced) CHECK_THAT(sandbox.run("blackjack play --strategy dealer").err, mentions("still playing"));

    bot.send("stand\n");
    CHECK_THAT(bot.read_to_end(), mentions("deleted or replaced") && mentions("blackjack.db-wal.kept"));
    CHECK(bot.wait().status == 2);
    CHECK_THAT(sandbox.output("mv blackjack.db-wal.kept copy.db-wal; blackjack verify copy.db"), mentions("16 events"));
    CHECK_THAT(sandbox.output("blackjack play --strategy dealer; blackjack verify"),
               mentions("Verified.") && !mentions("open"));
}

TEST_CASE("a renamed database that another program has written since is left alone") {
    const Sandbox sandbox;
    BotAtPrompt bot(sandbox);
    sandbox.output("mv blackjack.db moved.db; blackjack play --db moved.db --strategy dealer --rounds 500");
    bot.send("stand\n");
    CHECK_THAT(bot.read_to_end(), mentions("was moved to") && mentions("only in"));
    CHECK(bot.wait().status == 2);
    CHECK_THAT(sandbox.output("blackjack verify moved.db"), mentions("500 rounds"));
}

TEST_CASE("a side file that is removed during play is said to be and nothing shown is lost") {
    const Sandbox sandbox;
    BotAtPrompt bot(sandbox);
    const std::string files = GENERATE("blackjack.db-wal blackjack.db-shm", "blackjack.db-wal", "blackjack.db-shm");
    sandbox.output("rm " + files);
    if (files == "blackjack.db-shm")
        CHECK_THAT(sandbox.run("blackjack play --strategy dealer").err, mentions("end that first"));
    bot.send("stand\n");
    CHECK_THAT(bot.read_to_end(), mentions("-shm file of blackjack.db was removed"));
    CHECK(bot.wait().status == 2);
    CHECK_THAT(sandbox.output("blackjack verify"), mentions("16 events"));
}

TEST_CASE("a wait is announced and a signal ends it with nothing recorded") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer --seed 1 --db other.db; blackjack export --db other.db > game.jsonl\n"
        "blackjack play --strategy dealer");
    const auto [command, signal, is_a_copy] =
        GENERATE(table<std::string, int, bool>({{"play --strategy dealer", SIGINT, false},
                                                {"play --json", SIGTERM, true},
                                                {"import game.jsonl", SIGTERM, false}}));
    if (is_a_copy) sandbox.output(as_a_vacuum_copy);
    {
        const Held lock(sandbox / "blackjack.db", is_a_copy ? a_read : a_write);
        Process waiter("exec 2>&1 blackjack " + command, sandbox.path());
        waiter.read_until("waiting up to a minute");
        waiter.signal(signal);
        CHECK_THAT(waiter.read_to_end(), mentions("stopped while waiting") && !mentions("eceipt"));
        CHECK(waiter.wait().status == 2);
    }
    CHECK_THAT(sandbox.output("blackjack verify"), !mentions("Game 2"));
}

TEST_CASE("a move waits its turn") {
    const Sandbox sandbox;
    BotAtPrompt bot(sandbox);
    {
        const Held lock(sandbox / "blackjack.db", a_write);
        bot.send("stand\n");
        bot.read_until("waiting up to a minute");
    }
    bot.read_until(R"("seq":21)");
}

TEST_CASE("the last writer waits until the file alone holds everything") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer --rounds 50 --db other.db; blackjack export --db other.db > game.jsonl\n"
        "blackjack play --strategy dealer");
    const std::string command = GENERATE("play --strategy dealer --rounds 50", "import game.jsonl");
    Held reader(sandbox / "blackjack.db", a_read);
    Process writer("exec 2>&1 blackjack " + command, sandbox.path());
    writer.read_until("waiting up to a minute");
    reader.let_go();  // it keeps the file open, so closing would fold nothing in
    writer.read_to_end();
    CHECK(writer.wait().status == 0);
    CHECK_THAT(sandbox.output("cp blackjack.db alone.db; blackjack verify alone.db"), mentions("Game 2: 50 rounds"));
}

TEST_CASE("the signal that ends play does not end that wait and a second one is no clean exit") {
    const Sandbox sandbox;
    BotAtPrompt bot(sandbox);
    Held lock(sandbox / "blackjack.db", a_write);
    bot.signal(SIGINT);
    CHECK_THAT(bot.read_until("waiting up to a minute"), mentions(R"({"kind":"receipt")"));
    if (GENERATE(false, true)) {
        bot.signal(SIGINT);
        CHECK_THAT(bot.read_to_end(), mentions("whole only with blackjack.db-wal") && mentions("blackjack backup"));
        CHECK(bot.wait().status == 2);
        sandbox.output("blackjack backup alone.db");
    } else {
        lock.let_go();
        CHECK(bot.wait().status == 0);
        sandbox.output("cp blackjack.db alone.db");
    }
    CHECK_THAT(sandbox.output("blackjack verify alone.db"), mentions("16 events"));
}

TEST_CASE("a signal that has been noticed has stopped the work and not the tidying") {
    std::latch passed_on(1);
    StopOnSignals signals;
    const Watch watch = signals.watch();
    signals.begin([&] { passed_on.count_down(); });
    REQUIRE(std::raise(SIGINT) == 0);
    const bool came = signals.any_came();
    const bool stopped = watch.stop.stop_requested();
    passed_on.wait();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) static_cast<void>(std::signal(signal, SIG_DFL));
    CHECK(came);
    CHECK(stopped);
    CHECK_FALSE(watch.stop_tidying.stop_requested());
}

TEST_CASE("a log that the disk has no room to fold in is no clean exit") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --strategy dealer --rounds 2000");
    const Result result =
        sandbox.run("ulimit -f $(($(stat -c %s blackjack.db) / 1024)); blackjack play --strategy dealer --rounds 200");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("whole only with blackjack.db-wal"));
    CHECK_THAT(sandbox.output("blackjack verify"), mentions("Game 2: 200 rounds"));
}

TEST_CASE("a writer gives up after one minute", "[.deep]") {
    const Sandbox sandbox;
    sandbox.output(std::string("blackjack play --strategy dealer; cp blackjack.db live.db; ") + as_a_vacuum_copy);
    const Held reader(sandbox / "blackjack.db", a_read);
    const Held writer(sandbox / "live.db", a_write);
    const Result result = sandbox.run(
        "for file in blackjack.db live.db; do { timeout -s KILL 90 blackjack play --db $file; echo $?; } & done; wait");
    CHECK(result.out == "2\n2\n");
    CHECK_THAT(result.err, mentions("held blackjack.db for a minute") && mentions("held live.db for a minute"));
}

TEST_CASE("a signal ends a write to a stalled pipe") {
    const Sandbox sandbox;
    const int signal = GENERATE(SIGINT, SIGTERM);
    for (const std::string command : {"play --json --strategy dealer --rounds 100000000", "export", "replay"}) {
        Process writer("exec 2>&1 blackjack " + command, sandbox.path());
        writer.read_until("\n");
        REQUIRE(eventually(
            [&] { return read_file(fmt::format("/proc/{}/stat", writer.id())).find(") S ") != std::string::npos; }));
        writer.signal(signal);
        CHECK(writer.wait().status == (command.starts_with("play") ? 2 : 128 + signal));
        CHECK(sandbox.output("ls -A") == "blackjack.db\n");
    }
    CHECK_THAT(sandbox.output("blackjack verify"), mentions("Verified."));
}

TEST_CASE("under nohup a hang-up does not end a run") {
    const Sandbox sandbox;
    Process player("exec nohup blackjack play --strategy dealer --rounds 50000", sandbox.path());
    player.read_until("sealed as");
    player.signal(SIGHUP);
    CHECK_THAT(player.read_to_end(), mentions("after 50,000 rounds"));
    CHECK(player.wait().status == 0);
}

TEST_CASE("no copy of a log outlives the program however it ends") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer --rounds 12000; blackjack export > game.jsonl; rm blackjack.db; mkdir "
        "temporary; mkfifo pipe");
    for (const auto& [command, signal] : {std::pair{"import", SIGINT}, {"replay", SIGTERM}, {"review", SIGKILL}}) {
        Process reader(fmt::format("TMPDIR=$PWD/temporary exec blackjack {} pipe", command), sandbox.path());
        Process feeder("exec 3>pipe; cat game.jsonl >&3; echo fed; read -r", sandbox.path());
        feeder.read_until("fed");
        CHECK_THAT(sandbox.output(fmt::format("ls -l /proc/{}/fd", reader.id())), mentions("/temporary/"));
        reader.signal(signal);
        CHECK(reader.wait().status == 128 + signal);
        CHECK(sandbox.output("ls -A . temporary") == ".:\ngame.jsonl\npipe\ntemporary\n\ntemporary:\n");
    }
}

TEST_CASE("an import that is interrupted while it stores leaves the file as it was") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer --rounds 30000; blackjack export > game.jsonl; blackjack play --actions '' "
        "--db copy.db");
    Process import("exec blackjack import game.jsonl --db copy.db 2>&1", sandbox.path());
    REQUIRE(eventually([&] { return std::filesystem::exists(sandbox / "copy.db-wal"); }));
    import.signal(SIGINT);
    CHECK_THAT(import.read_to_end(), mentions("nothing was imported"));
    CHECK(import.wait().status == 2);
    CHECK_THAT(sandbox.output("ls; blackjack games --db copy.db"), !mentions("-wal") && !mentions("Game 2"));
}

TEST_CASE("the stepper gives the terminal back on Ctrl-Z and takes it again on fg") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 42 --rounds 2 --actions hhs");
    Process shell("set -m; NO_COLOR=1 blackjack replay --step --round 2; stty -a; echo stopped; read -r; fg",
                  sandbox.path(), Wiring::terminal);
    shell.read_until("q quit");
    shell.send("\x1a");
    CHECK_THAT(shell.read_until("stopped\r"), mentions("\x1b[?1049l") && mentions(" icanon") && mentions(" echo "));
    CHECK(has_child_in_state(shell, ") T "));
    shell.send("\n");
    CHECK_THAT(shell.read_until("q quit"), mentions("\x1b[?1049h") && mentions("Round 2 begins"));
    shell.send("\x1b[C");
    CHECK_THAT(shell.read_until("q quit"), mentions("Player gets 10♠"));
    shell.send("q");
    shell.read_to_end();
    CHECK(shell.wait().status == 0);
}

}  // namespace blackjack::test
