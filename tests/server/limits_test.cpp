// One client cannot starve the others.
#include <fmt/format.h>
#include <sys/socket.h>

#include "server/per_minute.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server.hpp"

namespace blackjack::test {
namespace {

const std::string health = request_text("GET", "/healthz");

std::string watch_of(const Guest& guest) {
    return request_text("GET", guest.path("log"), "", "Accept: text/event-stream\r\n");
}

/// The connections on which that address is answered with 200, before it is told that the server is busy.
std::vector<Socket> all_it_can_have(const Server& server, const std::string& address, const std::string& request) {
    for (std::vector<Socket> held;;) {
        Socket line = Socket::to(server.port(), address);
        line.send(request);
        const Message head = line.read_head();
        if (head.status() != 200) {
            CHECK(head.status() == 503);
            CHECK(head.headers.contains("retry-after"));
            return held;
        }
        held.push_back(std::move(line));
    }
}

}  // namespace

TEST_CASE("clients take turns, however many jobs one of them has") {
    server::Turns turns;
    std::string order;
    for (const char client : std::string("aaaabcb")) turns.add({client}, [&order, client] { order += client; });
    while (!turns.empty()) turns.take()();
    CHECK(order == "abcabaa");
}

TEST_CASE("a client's count starts again after a minute") {
    server::PerMinute counts;
    const auto at = [&](const char* client, int second) {
        return counts.add(client, server::Clock::time_point(std::chrono::seconds(second))).times;
    };
    CHECK(std::vector{at("a", 0), at("b", 30), at("a", 59), at("a", 60), at("b", 89), at("b", 90)} ==
          std::vector<std::int64_t>{1, 1, 2, 1, 2, 1});
}

TEST_CASE("new games are limited for each address, which a header names only if the server is told so") {
    const Sandbox sandbox;
    const bool is_told = GENERATE(false, true);
    const Server server(
        sandbox, is_told ? "--new-games-per-minute 1 --address-header x-forwarded-for" : "--new-games-per-minute 1");
    const auto start_as = [&](const std::string& named) {
        return server.post("/api/games", game_request(), "X-Forwarded-For: " + named + "\r\n");
    };
    CHECK(start_as("192.0.2.1").status() == 201);
    const Message refused = start_as("192.0.2.9, ::ffff:192.0.2.1");
    CHECK(refused.verdict() == "429 busy");
    CHECK(std::stoi(refused.headers.at("retry-after")) <= 60);
    CHECK(start_as("192.0.2.9\r\nX-Forwarded-For: 192.0.2.1").status() == 429);
    CHECK(start_as("2001:db8::1").status() == (is_told ? 201 : 429));
    CHECK(start_as("2001:db8::2").status() == 429);
    CHECK(start_as("nobody").status() == (is_told ? 201 : 429));
    CHECK(start_as("nobody else").status() == 429);
    CHECK(Socket::to(server.port(), "127.0.0.2").ask(request_text("POST", "/api/games", game_request())).status() ==
          201);
}

TEST_CASE("one address cannot take every connection") {
    const Sandbox sandbox;
    const Server server(sandbox, "--connections 20");
    std::vector<Socket> first = all_it_can_have(server, "127.0.0.2", health);
    CHECK(first.size() == 16);
    const std::vector<Socket> second = all_it_can_have(server, "127.0.0.3", health);
    CHECK(second.size() == 4);
    CHECK(server.get("/healthz").verdict() == "503 busy");
    first.clear();
    CHECK(eventually([&] { return server.get("/healthz").status() == 200; }));
}

TEST_CASE("watchers leave room for players, also under a low limit on open files") {
    const Sandbox sandbox;
    const Server server(sandbox, "", 0, "ulimit -n 200; exec");
    Guest guest(server, "classic");
    CHECK(server.metric("connections_limit") == 100);
    const auto first = all_it_can_have(server, "127.0.0.2", watch_of(guest));
    const auto second = all_it_can_have(server, "127.0.0.3", watch_of(guest));
    const auto third = all_it_can_have(server, "127.0.0.4", watch_of(guest));
    CHECK(std::vector{first.size(), second.size(), third.size()} == std::vector<std::size_t>{60, 12, 3});
    CHECK_NOTHROW(guest.play(server, 3));
}

TEST_CASE("what is too large is refused before it has all been sent") {
    const Sandbox sandbox;
    const Server server(sandbox, "--timeout 600");
    const auto verdict = [&](const std::string& bytes) { return Socket::to(server.port()).ask(bytes).verdict(); };
    const std::string post = "POST /api/games HTTP/1.1\r\n";
    CHECK(verdict(post + "Content-Length: 4097\r\n\r\n{") == "413 too_large");
    CHECK(verdict(post + "Content-Length: 99999999999\r\nExpect: 100-continue\r\n\r\n") == "413 too_large");
    CHECK(verdict(post + "Transfer-Encoding: chunked\r\n\r\n1001\r\n") == "413 too_large");
    CHECK(verdict(request_text("POST", "/api/games", std::string(1'000'000, ' '))) == "413 too_large");
    CHECK(verdict(post + "Cookie: " + std::string(9000, 'x')) == "431 too_large");
    CHECK(verdict("GET /" + std::string(9000, 'x')) == "431 too_large");
    CHECK(verdict(post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\n{}") == "400 bad_request");
}

TEST_CASE("a request that trickles in is given up, and holds nobody up meanwhile") {
    const Sandbox sandbox;
    const Server server(sandbox, "--timeout 1");
    Socket slow = Socket::to(server.port());
    slow.send(
        GENERATE("POST /api/games HTTP/1.1\r\nCookie: ", "POST /api/games HTTP/1.1\r\nContent-Length: 4000\r\n\r\n"));
    const std::jthread trickling([&](const std::stop_token& stop) {
        while (!stop.stop_requested() && send(slow.descriptor(), " ", 1, MSG_NOSIGNAL) == 1)
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
    });
    CHECK(server.get("/healthz").status() == 200);
    CHECK(slow.read_message().status() == 408);
}

TEST_CASE("a watcher that reads nothing is cut off, and the game goes on") {
    const Sandbox sandbox;
    const Server server(sandbox, "--timeout 1");
    Guest guest(server, "classic");
    const Socket deaf = Socket::to(server.port());
    deaf.send(watch_of(guest));
    REQUIRE(eventually([&] { return server.metric("watchers") == 1; }));
    guest.play_until(server, [&](const State& state) { return state.round > 5000 || server.metric("watchers") == 0; });
    CHECK(eventually([&] { return server.metric("watchers") == 0; }));
}

TEST_CASE("a log that nobody reads does not stop the server, and a client that floods it is named") {
    const Sandbox sandbox;
    const bool is_read = GENERATE(false, true);
    Server server(sandbox, "", 0, is_read ? "exec" : "exec 2>&1; exec");
    const std::string request = request_text(
        "POST", "/api/games/" + std::string(32, '0') + "/moves?" + std::string(150, 'x'), Guest(server).signing("hit"));
    Socket line = Socket::to(server.port(), "127.0.0.7");
    for (int count = 0; count < 6000; ++count) line.ask(request);
    CHECK((server.metric("log_lines_dropped_total") == 0) == is_read);
    CHECK(server.stop() == 0);
    if (is_read) CHECK_THAT(sandbox.read("server.log"), mentions("warning: 127.0.0.7 has sent 6,000 moves"));
}

TEST_CASE("the manual's nginx carries a game over TLS, names the client and holds no event back") {
    const Sandbox sandbox;
    const Server server(sandbox, "--address-header X-Forwarded-For");
    const int port = FakeServer({}).port();
    sandbox.output(fmt::format(
        R"(openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=table \
               -addext subjectAltName=IP:127.0.0.1
           {{ echo "daemon off; master_process off; user $(id -un) $(id -gn); pid nginx.pid;"
             echo "events {{}} http {{ access_log off;"
             for kind in client_body proxy fastcgi uwsgi scgi; do echo "${{kind}}_temp_path $PWD/$kind;"; done
             sed "s|/etc/ssl/blackjack|$PWD|; s|:8021|:{}|; s|listen 443|listen 127.0.0.1:{}|" "$ROOT/docs/examples/nginx.conf"
             echo }}; }} > nginx.conf)",
        server.port(), port));
    const Process nginx(R"(PATH=$PATH:/usr/sbin exec nginx -e error.log -p "$PWD" -c nginx.conf)", sandbox.path());
    const std::string url = fmt::format("https://127.0.0.1:{}", port);
    const std::string curl = "exec curl -sS --noproxy '*' --cacert certificate.pem --interface 127.0.0.5 " + url;
    REQUIRE(eventually([&] { return sandbox.run(curl + "/healthz -H 'X-Forwarded-For: 192.0.2.1'").status == 0; }));
    CHECK(eventually([&] { return sandbox.read("server.log").find("127.0.0.5 GET /healthz") != std::string::npos; }));
    CHECK_THAT(sandbox.output(curl + "/metrics"), !mentions("blackjack_"));

    const std::string play = "blackjack play --db mine.db --strategy basic --rounds 5 --at " + url;
    CHECK_THAT(sandbox.run(play).err, mentions("certificate"));
    CHECK_THAT(sandbox.output("SSL_CERT_FILE=certificate.pem " + play), mentions("after 5 rounds"));

    Guest guest(server);
    Process watcher(curl + guest.path("log") + " -N -H 'Accept: text/event-stream'", sandbox.path());
    watcher.read_until("id: 1\n");
    guest.play(server, 1);
    CHECK_THAT(watcher.read_until(hex_text(guest.receipt.seal)), mentions("round_start"));
}

}  // namespace blackjack::test
