// Nothing that was answered is lost, and no secret serves two moves.
#include <blackjack/json.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/server.hpp"

namespace blackjack::test {
namespace {

std::string move_in(const Guest& guest, const std::string& body) {
    return request_text("POST", guest.path("moves"), body);
}

/// Another program's hold on the file, which keeps the server's commits waiting.
class WriteLock {
public:
    explicit WriteLock(const Sandbox& sandbox)
        : shell_("exec sqlite3 -cmd '.timeout 60000' blackjack.db", sandbox.path()) {
        shell_.send("BEGIN IMMEDIATE; SELECT 'held';\n");
        shell_.read_until("held");
    }

private:
    Process shell_;
};

/// It signs another move whenever one goes unanswered, in the hope of a second draw with the same secret.
struct Chancer {
    Guest guest;
    std::mt19937_64 random;
    std::vector<std::string> unanswered{};
    std::string seed_on_disk{};  ///< Of an unanswered move whose secret has reached the file.
    std::atomic<int> moves = 0;
    std::string complaint{};

    void take(const Message& answer) {
        if (answer.body.find(seed_on_disk) == std::string::npos) complaint = "a secret served twice: " + answer.body;
        guest.take(answer);
        unanswered.clear();
        seed_on_disk.clear();
        ++moves;
    }

    void play_until_hangup(int port) try {
        for (Socket line = Socket::to(port);;) {
            Message answer = line.ask(move_in(guest, unanswered.emplace_back(guest.random_move(random))));
            for (std::size_t index = 0; answer.verdict() == "409 stale"; ++index)
                answer = line.ask(move_in(guest, unanswered.at(index)));
            take(answer);
        }
    } catch (const Hangup&) {  // NOLINT(*-empty-catch): the server has been killed
    } catch (const std::exception& failure) {
        complaint = failure.what();
        ++moves;
    }

    bool finds_own_move_in(const std::string& file) {
        for (const std::string& request : unanswered) {
            const std::string seed = json_string(request, "client_seed").value();
            if (file.find(seed) != std::string::npos) seed_on_disk = seed;
        }
        return !seed_on_disk.empty();
    }
};

/// Says how many unanswered moves were found on the disk.
int kill_under_load(int kills) {
    const Sandbox sandbox;
    sandbox.write("tables.toml", "[tables.casino]\nbase = 'casino'\n");
    std::optional<Server> server(std::in_place, sandbox, "--tables tables.toml");
    std::mt19937_64 random(test_seed());
    std::deque<Chancer> players;
    for (int count = 0; count < 6; ++count) players.emplace_back(Guest(*server), std::mt19937_64(random()));
    int found = 0;
    for (int kill = 0; kill < kills; ++kill) {
        std::vector<std::jthread> threads;
        for (Chancer& player : players) {
            player.moves = 0;
            threads.emplace_back(&Chancer::play_until_hangup, &player, server->port());
        }
        // One kill in four comes while games are still being resumed.
        CHECK(eventually([&] {
            return kill % 4 == 3 || std::ranges::all_of(players, [](const Chancer& each) { return each.moves > 0; });
        }));
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 30'000));
        CHECK(server->stop(SIGKILL) == 128 + SIGKILL);
        threads.clear();
        const std::string log = sandbox.read("blackjack.db-wal");
        for (Chancer& player : players) {
            REQUIRE(player.complaint == "");
            found += player.finds_own_move_in(log) ? 1 : 0;
        }
        server.emplace(sandbox);
    }
    for (const Chancer& player : players)
        CHECK(server->get(player.guest.path("log")).body.starts_with(player.guest.log));
    CHECK_THAT(sandbox.output("blackjack verify"), mentions("Verified."));
    return found;
}

}  // namespace

TEST_CASE("a server that is killed under load loses no answered move and uses no secret twice") { kill_under_load(12); }

TEST_CASE("nor in a thousand kills", "[.][deep]") { CHECK(kill_under_load(1000) > 100); }

TEST_CASE("moves of many games share a commit, and SIGTERM finishes them") {
    const Sandbox sandbox;
    Server server(sandbox);
    std::deque<Guest> guests;
    std::vector<Socket> lines;
    for (int count = 0; count < 20; ++count) {
        guests.emplace_back(server);
        lines.push_back(Socket::to(server.port()));
    }
    const bool is_stopped = GENERATE(false, true);
    {
        const WriteLock lock(sandbox);
        for (std::size_t index = 0; index < guests.size(); ++index)
            lines[index].send(move_in(guests[index], guests[index].signing("bet 500")));
        REQUIRE(eventually([&] { return sandbox.read("server.log").find("warning: waiting") != std::string::npos; }));
        CHECK(server.get(guests[0].path("log")).body == guests[0].log);
        Socket idle = Socket::to(server.port());
        idle.ask(request_text("GET", "/healthz"));
        if (is_stopped) server.process().signal(SIGTERM);
        if (is_stopped) CHECK(idle.read_to_end().empty());
    }
    for (std::size_t index = 0; index < guests.size(); ++index) guests[index].take(lines[index].read_message());
    if (!is_stopped) CHECK(server.metric("commits_total") <= 2);
    lines.clear();
    CHECK((is_stopped ? server.process().wait().status : server.stop()) == 0);
    CHECK(sandbox.output("ls blackjack.db*") == "blackjack.db\n");
    CHECK(sandbox.output("blackjack export --game 20") == guests.back().log);
}

TEST_CASE("an idle game leaves memory and comes back in the middle of its round") {
    const Sandbox sandbox;
    const Server server(sandbox, "--idle 1");
    Guest guest(server, "classic");
    guest.play_until(server, [](const State& state) { return state.table.open; });
    CHECK(eventually([&] { return server.metric("games_in_memory") == 0; }));
    guest.play(server, 5);
    CHECK_THAT(sandbox.output("blackjack verify"), mentions("Verified."));
}

TEST_CASE("a game that may not go on is closed, and others are not held up by it") {
    const Sandbox sandbox;
    std::optional<Server> server(std::in_place, sandbox);
    Guest guest(*server, "classic");
    guest.play(*server, 4);
    const Guest as_copied = guest;
    sandbox.output("blackjack backup copy.db");
    guest.play(*server, 4);
    server->stop();

    std::string flags;
    std::string before = "exec";
    std::string cause;
    SECTION("an old copy") {
        flags = "--db copy.db --newest";
        guest = as_copied;
        cause = "old copy";
    }
    SECTION("no note") {
        before = "XDG_STATE_HOME=$PWD/state exec";
        cause = "--newest";
    }
    SECTION("another house's") {
        sandbox.output("rm house.pem; blackjack keygen house.pem");
        cause = "another key";
    }
    SECTION("damage") {
        sandbox.output(R"(sqlite3 blackjack.db "DROP TRIGGER events_no_update;
            UPDATE events SET card = iif(card = 'AS', 'KS', 'AS'), seq = iif(seq = 4, 900000000000, seq) WHERE seq BETWEEN 4 AND 5")");
        cause = "cannot resume";
    }
    server.emplace(sandbox, flags, 0, before);
    std::mt19937_64 random(test_seed());
    const Message answer = server->post(guest.path("moves"), guest.random_move(random));
    CHECK(answer.verdict() == "409 closed");
    CHECK(lines_of(server->get(guest.path("log")).body).size() == lines_of(guest.log).size());
    CHECK_NOTHROW(Guest(*server, "classic").play(*server, 3));
    server->stop();
    CHECK_THAT(sandbox.read("server.log"), mentions(cause));
}

TEST_CASE("on a new machine --newest need be said only once, also for games that nobody plays meanwhile") {
    const Sandbox sandbox;
    std::optional<Server> server(std::in_place, sandbox);
    Guest early(*server, "classic");
    Guest late(*server, "classic");
    late.play(*server, 3);
    server->stop();
    const std::string elsewhere = "XDG_STATE_HOME=$PWD/state exec";
    early.play(server.emplace(sandbox, "--newest", 0, elsewhere), 3);
    REQUIRE(eventually([&] { return sandbox.read("server.log").find("leave out --newest") != std::string::npos; }));
    server->stop();
    CHECK_NOTHROW(late.play(server.emplace(sandbox, "", 0, elsewhere), 3));
    CHECK_NOTHROW(early.play(*server, 3));
}

TEST_CASE("two servers on one file do not deal two moves at one place") {
    const Sandbox sandbox;
    const Server one(sandbox);
    const Server other(sandbox);
    Guest guest(one);
    const std::string rival = guest.signing("bet 600");
    guest.take(other.post(guest.path("moves"), guest.signing("bet 500")));
    CHECK(one.post(guest.path("moves"), rival).verdict() == "503 busy");
    CHECK(one.post(guest.path("moves"), rival).verdict() == "409 stale");
    guest.play(one, 1);
    guest.play(other, 1);
    CHECK(sandbox.output("blackjack export") == guest.log);
}

TEST_CASE("a move that could not be written is answered with busy, and is the one that is made later") {
    const Sandbox sandbox;
    Server server(sandbox);
    Guest guest(server);
    const auto allow_files_of = [&](const std::string& size) {
        sandbox.output(fmt::format("prlimit --pid {} --fsize={}:", server.process().id(), size));
    };
    allow_files_of("4096");
    const std::string move = guest.signing("bet 500");
    for (const Message& answer : {server.post(guest.path("moves"), move), server.post(guest.path("moves"), move),
                                  server.post("/api/games", game_request()), server.get("/healthz")}) {
        CHECK(answer.verdict() == "503 busy");
        CHECK(answer.headers.contains("retry-after"));
        CHECK_THAT(answer.body, !mentions("blackjack.db"));
    }
    CHECK(server.get(guest.path("log")).body == guest.log);
    allow_files_of("unlimited");
    CHECK(server.post(guest.path("moves"), guest.signing("bet 600")).verdict() == "409 stale");
    guest.take(server.post(guest.path("moves"), move));
    CHECK(server.get("/healthz").status() == 200);
    CHECK(sandbox.output("blackjack export") == guest.log);
    CHECK(server.stop() == 0);
    CHECK_THAT(sandbox.read("server.log"), mentions("warning: cannot read or write blackjack.db"));
}

TEST_CASE("a disk that fills is kept for open rounds, and when it is full nothing is lost") {
    const Sandbox sandbox;
    if (sandbox.run("mkdir disk; unshare -m mount -t tmpfs none disk").status != 0) {
        WARN("skipped: only root can mount a small disk");
        return;
    }
    Server server(sandbox, "--db disk/games.db", 0,
                  R"(exec unshare -m sh -c 'mount -t tmpfs -o size=4m none disk && exec "$@"' -)");
    const std::string disk = fmt::format("/proc/{}/cwd/disk/", server.process().id());
    Guest first(server, "classic");
    Guest second(server, "classic");
    for (Guest* guest : {&first, &second})
        guest->play_until(server, [](const State& state) { return state.table.open; });

    sandbox.output(
        fmt::format("head -c {:.0f} /dev/zero > {}filler", server.metric("disk_free_bytes") - 300'000, disk));
    CHECK(server.get("/healthz").verdict() == "503 busy");
    CHECK(server.post("/api/games", game_request()).verdict() == "503 busy");
    first.take(server.post(first.path("moves"), first.signing("stand")));
    CHECK(server.post(first.path("moves"), first.signing("bet 100")).verdict() == "503 busy");

    sandbox.run("cat /dev/zero >> " + disk + "filler");
    CHECK(server.post(second.path("moves"), second.signing("stand")).verdict() == "503 busy");
    sandbox.output("rm " + disk + "filler");
    second.take(server.post(second.path("moves"), second.signing("stand")));
    for (Guest* guest : {&first, &second}) {
        guest->play(server, 2);
        CHECK(server.get(guest->path("log")).body == guest->log);
    }
    CHECK(server.stop() == 0);
    CHECK_THAT(sandbox.read("server.log"), mentions("is nearly full") && mentions("the disk is full"));
}

}  // namespace blackjack::test
