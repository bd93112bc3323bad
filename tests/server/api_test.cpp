// What the server answers, and in which order it checks.
#include <set>

#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"
#include "tests/support/server.hpp"

namespace blackjack::test {
namespace {

const std::string unknown_game = "/api/games/" + std::string(32, '0');
const std::string watching = "Accept: text/event-stream\r\n";

std::string with(const std::string& request, const char* key, const Json& value) {
    Json changed = Json::parse(request);
    changed[key] = value;
    return changed.dump();
}

std::string as_events(const std::string& log) {
    std::string events;
    for (const std::string& line : lines_of(log))
        events += fmt::format("id: {}\ndata: {}\n\n", Json::parse(line)["seq"].dump(), line);
    return events;
}

std::string events_up_to(Socket& watcher, Seq last) {
    std::string events;
    while (events.find(fmt::format("id: {}\n", last)) == std::string::npos) events += watcher.read_chunk();
    return events;
}

bool is_between_rounds(const State& state) { return state.round > 0 && !state.table.open; }

}  // namespace

TEST_CASE("a server with no set-up offers the presets on this machine alone, under a key that it keeps") {
    const Sandbox sandbox;
    sandbox.output("mkdir games");
    std::optional<Server> server(std::in_place, sandbox, "--db games/all.db");
    const Json house = Json::parse(server->get("/api/house").body);
    REQUIRE(house["tables"].size() == 4);
    CHECK(house["tables"][0] ==
          Json{{"name", "classic"}, {"rules", Json::parse(sandbox.output("blackjack rules classic --json"))}});
    CHECK(house["tables"][2] == Json{{"name", "casino"},
                                     {"rules", Json::parse(sandbox.output("blackjack rules casino --json"))},
                                     {"bankroll", 100'000},
                                     {"min_bet", 500},
                                     {"max_bet", 50'000}});
    CHECK(sandbox.output("stat -c %a games/house.pem") == "600\n");
    CHECK(server->stop() == 0);
    CHECK(Json::parse(server.emplace(sandbox, "--db games/all.db").get("/api/house").body) == house);
    CHECK_THAT(Process("exec blackjack-server 2>&1", sandbox.path()).read_until("\n"), mentions("127.0.0.1:8021"));
}

TEST_CASE("the page is small when packed, and allows no script but its own and no server but this one") {
    const Sandbox sandbox;
    const Server server(sandbox);
    const std::string page = server.get("/", "Accept-Encoding: br, gzip;q=0\r\n").body;
    CHECK_THAT(page, mentions("default-src 'none'; script-src 'sha256-") && !mentions("unsafe-"));
    CHECK(server.get("/", "Accept-Encoding: br, gzip\r\n").body.size() < 150'000);
    CHECK(sandbox.output("curl --silent --compressed --noproxy '*' --dump-header head " + server.url()) == page);
    CHECK_THAT(sandbox.read("head"), mentions("gzip") && mentions("connect-src 'self'; frame-ancestors 'none'"));
}

TEST_CASE("each table's edge is what odds gives") {
    const Sandbox sandbox;
    const Json tables = Json::parse(Server(sandbox).get("/api/edges").body)["tables"];
    REQUIRE(tables.size() == 4);
    for (const Json& table : tables) {
        const Json odds =
            Json::parse(sandbox.output("blackjack odds --json --rules " + table["name"].get<std::string>()));
        CHECK(table["house_edge"] == -odds["ev"].get<double>());
    }
}

TEST_CASE("a server that cannot start says why and leaves nothing behind") {
    const Sandbox elsewhere;
    const Server rival(elsewhere);
    const Sandbox sandbox;
    for (const auto& [flags, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"--listen 8021", "give HOST:PORT"},
             {"--listen ::1:8021", "give HOST:PORT"},
             {"--listen 127.0.0.1:65536", "give HOST:PORT"},
             {fmt::format("--listen 127.0.0.1:{}", rival.port()), "in use"},
             {"--house-key none.pem", "none.pem"},
             {"--tables none.toml", "none.toml"},
             {"--new-games-per-minute 0", "give a whole number"},
             {"--address-header 'X-Real-IP:'", "name of a header"},
             {"--listen 127.0.0.1:0 --db none/games.db", "folder"},
             {"--port 1", "--help"}}) {
        const Result result = sandbox.run("blackjack-server " + flags);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions(cause));
        CHECK(sandbox.output("ls") == "");
    }
}

TEST_CASE("what a client is sent is the game's log, and the tools work on the file meanwhile") {
    const Sandbox sandbox;
    const Server server(sandbox);
    Guest guest(server, GENERATE("classic", "duel"));
    guest.play(server, 150);
    CHECK(guest.state.setup->started_by == StartedBy::remote);
    CHECK(sandbox.output("blackjack export") == guest.log);
    CHECK(server.get(guest.path("log")).body == guest.log);
    CHECK(Socket::to(server.port()).ask("GET " + guest.path("log") + " HTTP/1.0\r\n\r\n").body == guest.log);
    CHECK(server.get(guest.path("log?x=1&after=1")).body == guest.log.substr(guest.log.find('\n') + 1));
    CHECK(server.get(guest.path("log?after=9223372036854775807")).body.empty());
    CHECK(server.get(guest.path("log?after=-1")).verdict() == "400 bad_request");

    const std::jthread playing([&](const std::stop_token& stop) {
        guest.play_until(server, [&](const State&) { return stop.stop_requested(); });
    });
    CHECK_THAT(sandbox.output("blackjack verify; blackjack stats; blackjack backup copy.db; blackjack verify copy.db"),
               mentions("Verified."));
    CHECK_THAT(sandbox.output("blackjack play --strategy basic --rounds 3"), mentions("Game 2"));
}

TEST_CASE("a move is checked in the stated order, whether or not its game is in memory") {
    const Sandbox sandbox;
    std::optional<Server> server(std::in_place, sandbox);
    Guest guest(*server);
    const bool restarts = GENERATE(false, true);
    const auto send = [&](const std::string& body, const std::string& path = "") {
        if (restarts && server->stop() == 0) server.emplace(sandbox);
        return server->post(path.empty() ? guest.path("moves") : path, body);
    };
    const std::string first = guest.signing("bet 500");
    const std::string rival = guest.signing("bet 600");
    const std::string stale_and_illegal = guest.signing("hit");
    CHECK(send(std::string(4097, 'x'), unknown_game + "/moves").verdict() == "413 too_large");
    CHECK(send(std::string(4096, 'x'), unknown_game + "/moves").verdict() == "400 bad_request");
    CHECK(send(first, unknown_game + "/moves").verdict() == "404 not_found");
    CHECK(send(with(first, "move", "bet 600")).verdict() == "403 bad_signature");
    CHECK(send(with(first, "move", "hit")).verdict() == "403 bad_signature");
    for (const char* move : {"hit", "bet 400", "bet 50100", "bet 550", "bet 500 500", "bet 0"})
        CHECK(send(guest.signing(move)).verdict() == "422 illegal");
    CHECK(sandbox.output("blackjack export") == guest.log);

    const Message answer = send(first);
    guest.take(answer);
    guest.play(*server, 5);
    CHECK(send(first).body == answer.body);
    CHECK(send(rival).verdict() == "409 stale");
    CHECK(send(stale_and_illegal).verdict() == "409 stale");
    CHECK(send(with(rival, "move", "bet 700")).verdict() == "403 bad_signature");
    CHECK(sandbox.output("blackjack export") == guest.log);
}

TEST_CASE("a request that is not as described is refused with its cause") {
    const Sandbox sandbox;
    const Server server(sandbox);
    const Guest guest(server);
    const std::string move = guest.signing("bet 500");
    for (const std::string& body :
         {std::string(), std::string("[]"), move + "x", with(move, "extra", 1), with(move, "after", "1"),
          with(move, "after", signed_receipt_text(guest.receipt)), with(move, "move", "bet 0500"),
          with(move, "move", "Hit"), with(move, "move", 5), with(move, "client_seed", "00"),
          with(move, "client_seed", upper_case(text(Json::parse(move)["client_seed"])))})
        CHECK(server.post(guest.path("moves"), body).verdict() == "400 bad_request");
    for (const std::string& body : {std::string("{}"), with(game_request(), "player", std::string(64, '0')),
                                    with(game_request(), "label", "\x1b[2J"), with(game_request(), "seed", "mine")})
        CHECK(server.post("/api/games", body).verdict() == "400 bad_request");
    CHECK_THAT(server.post("/api/games", game_request("<b>")).body, mentions("not_found") && mentions("european"));
    for (const char* path : {"/api", "/api/games", "/api/games/1/log", "/api/games/log", "/../house.pem"})
        CHECK(server.get(path).verdict() == "404 not_found");
    CHECK(Socket::to(server.port()).ask("\x16\x03\x01 hello\r\n\r\n").verdict() == "400 bad_request");
    CHECK(sandbox.output("blackjack export") == guest.log);
}

TEST_CASE("a game that is over is closed, but still repeats its moves") {
    const Sandbox sandbox;
    sandbox.write("tables.toml", "[tables.short]\nbase = 'casino'\nboxes = 2\nbankroll = 10\nmin_bet = 5\n");
    const Server server(sandbox, "--tables tables.toml");
    Guest guest(server, "short");
    CHECK_THAT(server.post(guest.path("moves"), guest.signing("bet 500")).body,
               mentions("illegal") && mentions("'bet 500 500'"));
    const std::string first = guest.signing("bet 500 0");
    const std::string stale = guest.signing("bet 0 500");
    guest.take(server.post(guest.path("moves"), first));
    guest.play_until(server, [](const State& state) { return !state.table.open && ending_of(state); });
    CHECK(server.post(guest.path("moves"), guest.signing("bet 500 0")).verdict() == "409 closed");
    CHECK(server.post(guest.path("moves"), stale).verdict() == "409 closed");
    CHECK(server.post(guest.path("moves"), first).status() == 200);
}

TEST_CASE("a game without a player is never reachable") {
    const Sandbox sandbox;
    sandbox.output(std::string(write_example_key) +
                   "blackjack play --seed 1 --actions s; blackjack play --house-key house.pem --strategy dealer");
    const Server server(sandbox);
    const std::string salt = text(json_lines(sandbox.output("blackjack export --game 2")).front()["salt"]);
    const std::string move = Guest(server).signing("bet 100");
    for (const std::string& id : {salt, std::string("1"), std::string(32, '0'), std::string()}) {
        CHECK(server.get("/api/games/" + id + "/log").verdict() == "404 not_found");
        CHECK(server.get("/api/games/" + id + "/log", watching).verdict() == "404 not_found");
        CHECK(server.post("/api/games/" + id + "/moves", move).verdict() == "404 not_found");
    }
    CHECK(server.metric("watchers") == 0);
    CHECK(server.metric("games_in_memory") == 1);
}

TEST_CASE("of two clients that move at once in one game, one is dealt to") {
    const Sandbox sandbox;
    const Server server(sandbox);
    Guest guest(server);
    std::array lines{Socket::to(server.port()), Socket::to(server.port()), Socket::to(server.port())};
    for (int round = 0; round < 10; ++round) {
        const std::array bets{guest.signing("bet 500"), guest.signing("bet 600"), guest.signing("bet 500")};
        for (std::size_t index = 0; index < lines.size(); ++index)
            lines[index].send(request_text("POST", guest.path("moves"), bets[index]));
        const std::array answers{lines[0].read_message(), lines[1].read_message(), lines[2].read_message()};
        CHECK(answers[0].body == answers[2].body);
        CHECK(std::set{answers[0].verdict(), answers[1].verdict()} == std::set<std::string>{"200 ", "409 stale"});
        guest.take(answers[answers[0].status() == 200 ? 0 : 1]);
        guest.play_until(server, is_between_rounds);
        if (ending_of(guest.state)) break;
    }
    CHECK(sandbox.output("blackjack export") == guest.log);
}

TEST_CASE("watchers get every line once and in order, wherever they come in") {
    const Sandbox sandbox;
    Server server(sandbox);
    Guest guest(server, "classic");
    const std::string request = request_text("GET", guest.path("log"), "", watching);
    std::vector<Socket> watchers;
    {
        const std::jthread playing([&] { guest.play(server, 200); });
        for (int count = 0; count < 20; ++count) {
            watchers.emplace_back(Socket::to(server.port())).send(request);
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }
    for (Socket& watcher : watchers) {
        CHECK(watcher.read_head().headers.at("content-type") == "text/event-stream");
        CHECK(events_up_to(watcher, guest.receipt.seq) == as_events(guest.log));
    }

    Socket resumed = Socket::to(server.port());
    resumed.send(request_text("GET", guest.path("log?after=1"), "",
                              fmt::format("{}Last-Event-ID: {}\r\n", watching, guest.receipt.seq)));
    resumed.read_head();
    guest.log.clear();
    guest.play(server, 1);
    CHECK(events_up_to(resumed, guest.receipt.seq) == as_events(guest.log));
    watchers.clear();
    CHECK(eventually([&] { return server.metric("watchers") == 1; }));
    CHECK(server.stop() == 0);
    CHECK(resumed.read_chunk().empty());
}

TEST_CASE("any origin may call, and a connection serves request after request") {
    const Sandbox sandbox;
    const Server server(sandbox);
    Socket line = Socket::to(server.port());
    line.send(request_text("OPTIONS", "/api/games") + request_text("HEAD", "/healthz") + request_text("GET", "/none"));
    const Message leave = line.read_head();
    CHECK(leave.status() == 204);
    CHECK_THAT(leave.headers.at("access-control-allow-headers"), mentions("Content-Type"));
    CHECK(line.read_head().status() == 200);
    CHECK(line.read_message().headers.at("access-control-allow-origin") == "*");

    const std::string body = game_request();
    line.send("POST /api/games HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n");
    CHECK(line.read_head().status() == 100);
    const Message started = line.ask(fmt::format("{:x}\r\n{}\r\n0\r\n\r\n", body.size(), body));
    CHECK(server.get("/api/" + started.headers.at("location")).body == started.body);
}

TEST_CASE("each request has a line in the log and a count, and cannot drive the operator's terminal") {
    const Sandbox sandbox;
    Server server(sandbox);
    Guest guest(server, "classic");
    guest.play(server, 3);
    server.get(
        "/\xc2\x9b"
        "2J");
    CHECK(server.metric(R"(requests_total{route="moves",status="200"})") == 3);
    CHECK(server.metric(R"(move_seconds_bucket{le="+Inf"})") == 3);
    CHECK(server.metric("moves_total") == 3);
    CHECK(server.metric("games_started_total") == 1);
    server.stop();
    const auto log = lines_of(sandbox.read("server.log"));
    REQUIRE(log.size() == 10);
    CHECK_THAT(log[2], mentions(" 127.0.0.1 POST " + guest.path("moves") + " 200 "));
    CHECK_THAT(log[5], mentions(R"(GET /\xc2\x9b2J 404)"));
}

TEST_CASE("the server answers as its OpenAPI file says, and the file has no answer that it never gives") {
    const Sandbox sandbox;
    const Server server(sandbox, "--new-games-per-minute 2 --connections 8 --timeout 1");
    std::string exchanges;
    const auto keep = [&](const char* method, const std::string& target, const std::string& body, const Message& got) {
        const Json exchange{{"method", method},       {"target", target},       {"request", body},
                            {"status", got.status()}, {"headers", got.headers}, {"body", got.body}};
        exchanges += exchange.dump() + "\n";
    };
    const auto get = [&](const std::string& target, const std::string& headers = "") {
        keep("GET", target, "", server.get(target, headers));
    };
    const auto post = [&](const std::string& target, const std::string& body) {
        keep("POST", target, body, server.post(target, body));
    };
    const Guest guest(server);
    for (const char* path : {"/", "/api/house", "/api/edges", "/healthz", "/metrics"}) get(path);
    get("/metrics", "Origin: https://a.example\r\n");
    for (const std::string& body : {with(game_request(), "label", "Zoë"), game_request(), game_request("none"),
                                    with(game_request(), "label", ""), std::string(5000, ' ')})
        post("/api/games", body);
    for (const std::string& body : {guest.signing("hit"), guest.signing("bet 500"), guest.signing("bet 600"),
                                    guest.signing("wave"), with(guest.signing("hit"), "move", "stand")})
        post(guest.path("moves"), body);
    post(unknown_game + "/moves", guest.signing("hit"));
    for (const std::string& path : {guest.path("log"), guest.path("log?after=x"), unknown_game + "/log"}) get(path);
    get("/", "Cookie: " + std::string(9000, 'x') + "\r\n");
    keep("GET", "/", "", Socket::to(server.port()).ask("GET / HTTP/1.1\r\n"));
    std::vector<Socket> watchers;
    for (Message got{"HTTP 200"}; got.status() == 200;) {
        Socket& watcher = watchers.emplace_back(Socket::to(server.port()));
        watcher.send(request_text("GET", guest.path("log"), "", watching));
        got = watcher.read_head();
        got.body = got.status() == 200 ? watcher.read_chunk() : watcher.read_until("\n");
        keep("GET", guest.path("log"), "", got);
    }

    sandbox.write("exchanges", exchanges);
    const std::string check =
        " exchanges | " + python_with("jsonschema") + R"( -B "$ROOT/tests/scripts/hold_to_openapi.py")";
    CHECK_NOTHROW(sandbox.output("cat" + check));
    CHECK_THAT(sandbox.run("grep -v stale" + check).err, mentions("never seen"));
    CHECK_THAT(sandbox.run("sed s/min_bet/least/" + check).err, mentions("ValidationError"));
}

TEST_CASE("the metrics are for this machine's programs, unless they are made public") {
    const Sandbox sandbox;
    const bool is_public = GENERATE(false, true);
    const Server server(sandbox, std::string("--address-header X-Real-IP") + (is_public ? " --public-metrics" : ""));
    CHECK(server.get("/metrics").status() == 200);
    for (const std::string header : {"Origin: https://a.example", "X-Forwarded-For: 192.0.2.1", "X-Real-IP: 192.0.2.1"})
        CHECK(server.get("/metrics", header + "\r\n").status() == (is_public ? 200 : 404));
}

}  // namespace blackjack::test
