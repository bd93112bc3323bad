#include "tests/support/server.hpp"

#include <fmt/format.h>

#include "store/remote/answer_audit.hpp"

namespace blackjack::test {

Server::Server(const Sandbox& sandbox, const std::string& flags, int port, const std::string& before)
    : process_(fmt::format("exec 2>>server.log; {} blackjack-server --listen 127.0.0.1:{} {}", before, port, flags),
               sandbox.path()) {
    try {
        const std::string first_line = process_.read_until("\n");
        port_ = std::stoi(first_line.substr(first_line.rfind(':') + 1));
    } catch (const std::runtime_error&) {
        throw std::runtime_error("the server did not start: " + sandbox.read("server.log"));
    }
}

int Server::stop(int signal) {
    process_.signal(signal);
    return process_.wait().status;
}

Message Server::get(const std::string& target, const std::string& headers) const {
    return Socket::to(port_).ask(request_text("GET", target, "", headers));
}

Message Server::post(const std::string& target, const std::string& body, const std::string& headers) const {
    return Socket::to(port_).ask(request_text("POST", target, body, headers));
}

double Server::metric(const std::string& metric_name) const {
    for (const std::string& line : lines_of(get("/metrics").body)) {
        if (line.starts_with("blackjack_" + metric_name + " ")) return std::stod(line.substr(line.rfind(' ')));
    }
    throw std::runtime_error("there is no metric " + metric_name);
}

Guest::Guest(const Server& server, const std::string& table) {
    take(server.post("/api/games", json_text(GameRequest{table, key_.public_key()})));
}

std::string Guest::path(const std::string& last_part) const {
    return fmt::format("/api/games/{}/{}", hex_text(state.setup->house->salt), last_part);
}

std::string Guest::signing(const std::string& move) const {
    return json_text(MoveRequest{receipt, move, hex_text(key_.sign(text_for_player(receipt, move)))});
}

std::string Guest::random_move(std::mt19937_64& random) const {
    return signing(move_text(state, test::random_move(state, random)).value());
}

void Guest::take(const Message& answer) {
    if (answer.status() > 201) throw std::runtime_error("the server said " + answer.body);
    for (const Record& record : records_in(answer.body, 0)) {
        if (record.event.seq != state.seq + 1) throw std::runtime_error("the lines do not follow: " + answer.body);
        apply(state, record.event);
        receipt = record.receipt().value_or(receipt);
    }
    log += answer.body;
}

void Guest::play(const Server& server, int moves) {
    play_until(server, [&](const State&) { return moves-- == 0; });
}

void Guest::play_until(const Server& server, const std::function<bool(const State&)>& holds) {
    for (Socket line = Socket::to(server.port()); !holds(state);)
        take(line.ask(request_text("POST", path("moves"), random_move(random_))));
}

std::string game_request(const std::string& table) {
    return json_text(GameRequest{table, example_player().public_key()});
}

}  // namespace blackjack::test
