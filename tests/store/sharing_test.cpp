#include <csignal>
#include <list>

#include "model/workspace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {

TEST_CASE("programs that create one file at the same moment all succeed") {
    for (int attempt = 0; attempt < 10 * effort(); ++attempt) {
        const Sandbox sandbox;
        const Result result =
            sandbox.run("for i in 1 2 3 4; do blackjack play --strategy dealer >/dev/null & done; wait");
        CHECK(result.err.empty());
        sandbox.output("rm -f blackjack.db-wal blackjack.db-shm");
        CHECK_THAT(sandbox.output("blackjack verify"), mentions("Game 4: 1 round") && mentions("Verified."));
    }
}

TEST_CASE("players and readers share a file with a strategy that never stops", "[slow]") {
    const Sandbox sandbox;
    Process endless("exec blackjack play --strategy dealer --rounds 1000000000", sandbox.path());
    endless.read_until("sealed as");

    inspector::Workspace watcher([] {});
    watcher.open({.file = sandbox / "blackjack.db", .game = GameId{1}, .follow = true});
    std::list<Process> others;
    for (int player = 0; player < 3; ++player) {
        others.emplace_back(
            "blackjack play --rounds " + std::to_string(10 * effort()) + " 2>&1 >/dev/null < <(yes stand)",
            sandbox.path());
    }
    others.emplace_back("for i in 1 2 3; do blackjack verify > report 2>&1 || cat report; done", sandbox.path());
    for (Process& other : others) {
        watcher.update(inspector::Clock::now());
        CHECK(other.read_to_end().empty());
        CHECK(other.wait().status == 0);
    }

    endless.signal(SIGINT);
    CHECK_THAT(endless.read_to_end(), mentions("Receipt"));
    CHECK(endless.wait().status == 0);
    const Seq events = GameFile::open(sandbox / "blackjack.db").events_in(GameId{1});
    CHECK(eventually([&] {
        watcher.update(inspector::Clock::now());
        return watcher.open_game() != nullptr && !watcher.busy() && watcher.open_game()->game().events() == events;
    }));
    CHECK(watcher.open_file()->audit().verdict() == inspector::Verdict::verified);
}

TEST_CASE("a second player on one game is refused by name") {
    const Sandbox sandbox;
    Process first("exec blackjack play --seed 42 2>&1", sandbox.path());
    first.read_until("> ");
    sandbox.output("blackjack play --resume --actions h");
    first.send("stand\n");
    CHECK_THAT(first.read_to_end(),
               mentions("another player has moved in game 1 of blackjack.db") && !mentions("You stand"));
    CHECK(first.wait().status == 2);
    CHECK_THAT(sandbox.output("blackjack verify"), mentions("8 events"));
}

}  // namespace blackjack::test
