// A real table server, and a player who believes what it says.
#pragma once

#include <csignal>

#include <blackjack/table_api.hpp>

#include "tests/support/games.hpp"
#include "tests/support/socket.hpp"

namespace blackjack::test {

/// It adds its standard error to server.log.
class Server {
public:
    /// `before` is shell code that ends in `exec`, or in a command that runs the rest.
    explicit Server(const Sandbox& sandbox, const std::string& flags = "", int port = 0,
                    const std::string& before = "exec");

    int port() const { return port_; }
    std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }
    Process& process() { return process_; }
    /// Gives its status.
    int stop(int signal = SIGTERM);

    Message get(const std::string& target, const std::string& headers = "") const;
    Message post(const std::string& target, const std::string& body, const std::string& headers = "") const;
    /// Without `blackjack_`. Throws if there is none.
    double metric(const std::string& metric_name) const;

private:
    Process process_;
    int port_ = 0;
};

/// It signs whatever it is asked to, as often as it is asked to.
class Guest {
public:
    explicit Guest(const Server& server, const std::string& table = "casino");

    std::string path(const std::string& last_part) const;
    /// The body of a request for a move after the latest receipt.
    std::string signing(const std::string& move) const;
    std::string random_move(std::mt19937_64& random) const;
    /// Throws unless it is an answer with lines.
    void take(const Message& answer);
    void play(const Server& server, int moves);
    void play_until(const Server& server, const std::function<bool(const State&)>& holds);

    State state;
    Receipt receipt;
    std::string log;

private:
    SigningKey key_ = SigningKey::generate();
    std::mt19937_64 random_{test_seed()};
};

std::string game_request(const std::string& table = "casino");

}  // namespace blackjack::test
