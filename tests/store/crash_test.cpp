#include <blackjack/verify.hpp>
#include <sqlite3.h>

#include "cli/commands.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_kill.hpp"

namespace blackjack::test {
namespace {

/// Every event that was shown is stored, the file verifies, and the game goes on.
void check_survives(const Sandbox& sandbox, const std::string& shown) {
    const auto stored = [&] {
        const Database database = Database::open_to_read(sandbox / "blackjack.db");
        CHECK(verify(database).ok());
        return all_records(*database.read(GameId{1}));
    }();
    std::size_t events = 0;
    for (const std::string& line : lines_of(shown.substr(0, shown.rfind('\n') + 1))) {
        if (!line.starts_with(R"({"seq":)")) continue;
        if (events >= stored.size() || line != player_line(stored[events])) FAIL("shown but not stored: " << line);
        ++events;
    }
    CHECK(events > 0);
    sandbox.output("blackjack play --resume --strategy dealer --rounds 2; blackjack verify");
}

}  // namespace

TEST_CASE("a process killed at any moment loses nothing that it showed") {
    std::mt19937_64 random(test_seed());
    const std::string decider = GENERATE("--strategy dealer --rounds 100000000", "< <(yes $'hit\\nstand\\ndecline')");
    for (int attempt = 0; attempt < 8 * effort(); ++attempt) {
        INFO("seed " << test_seed() << ", attempt " << attempt);
        const Sandbox sandbox;
        Process player("exec blackjack play --json --rules casino > shown " + decider, sandbox.path());
        kill_at_random(player, sandbox / "shown", random);
        check_survives(sandbox, sandbox.read("shown"));
    }
}

TEST_CASE("a process killed while it creates the database leaves a file that the next can use") {
    std::mt19937_64 random(test_seed());
    for (int attempt = 0; attempt < 20 * effort(); ++attempt) {
        const Sandbox sandbox;
        Process player("exec blackjack play", sandbox.path());
        while (!std::filesystem::exists(sandbox / "blackjack.db")) std::this_thread::yield();
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 3000));
        player.signal(SIGKILL);
        player.wait();
        CHECK_THAT(sandbox.output("blackjack play --strategy dealer; blackjack verify"), mentions("Verified."));
    }
}

TEST_CASE("a write that fails is reported and is never taken for recorded") {
    const auto [code, message] =
        GENERATE(table<int, std::string>({{SQLITE_FULL, "the disk is full"}, {SQLITE_IOERR_WRITE, "check the disk"}}));
    for (int operations = 0; operations < 40 * effort(); ++operations) {
        INFO("failing after " << operations);
        const Sandbox sandbox;
        std::string shown;
        {
            std::mt19937_64 random(test_seed());
            FailingDisk disk;
            Recorder recorder =
                Recorder::start(Database::open_to_write(sandbox / "blackjack.db"), {{"disk", preset("casino")}});
            disk.fail_after(operations, code);
            State committed;
            const auto play_until_it_fails = [&] {
                while (true) {
                    for (const Record& record : recorder.committed()) shown += player_line(record) + "\n";
                    committed = recorder.state();
                    recorder.submit(committed.table.open ? Command(random_action(committed, random)) : StartRound{});
                }
            };
            CHECK_THROWS_WITH(play_until_it_fails(), mentions(message));
            CHECK(recorder.state() == committed);
        }
        check_survives(sandbox, shown);
    }
}

TEST_CASE("whoever plays each commit is synced unless that is turned off") {
    const Sandbox sandbox;
    sandbox.write("bets", "1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n");
    const auto syncs = [&](PlayFlags flags) {
        flags.db = sandbox / "games.db";
        flags.rules = "casino";
        flags.seed = "1";
        flags.rounds = 10;
        flags.bet = "ask";  // so that each round is a commit
        REQUIRE(in_child_process([&] {
                    if (std::freopen((sandbox / "bets").c_str(), "r", stdin) == nullptr ||
                        std::freopen((sandbox / "shown").c_str(), "w", stdout) == nullptr)
                        return;
                    const FailingDisk disk;
                    run_play(flags);
                    sandbox.write("syncs", std::to_string(disk.syncs()));
                }) == 0);
        return std::stoi(sandbox.read("syncs"));
    };
    PlayFlags flags;
    flags.strategy = "dealer";
    flags.json = GENERATE(false, true);
    syncs(flags);  // making the file takes some too
    const int by_default = syncs(flags);
    flags.no_sync = true;
    CHECK(by_default - syncs(flags) == 11);
    CHECK_THAT(sandbox.run("blackjack play --house-key house.pem --no-sync").err, mentions("takes no --no-sync"));
}

TEST_CASE("a player whose disk fills up is told and keeps what was shown") {
    const Sandbox sandbox;
    const Result result = sandbox.run("ulimit -f 200; blackjack play --json --rounds 100000 < <(yes stand)");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("blackjack.db") && mentions("disk"));
    CHECK_THAT(lines_of(result.out).back(), mentions(R"("kind":"receipt")"));
    check_survives(sandbox, result.out);
}

TEST_CASE("a closed output pipe ends the program quietly and a full one is an error") {
    const Sandbox sandbox;
    for (const std::string command :
         {"play --json --strategy dealer --rounds 5000", "replay", "export", "find round:1.."}) {
        const Result result = sandbox.run("set -o pipefail; blackjack " + command + " | head -n 1");
        CHECK(result.status == 0);
        CHECK(result.err.empty());
    }
    CHECK(sandbox.output("ls -A") == "blackjack.db\n");
    CHECK(sandbox.run("blackjack export > /dev/full").status == 2);
}

}  // namespace blackjack::test
