// HTTP on loopback, byte by byte, so that a test can also say what no library would.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace blackjack::test {

struct Message {
    std::string first_line{};
    std::map<std::string, std::string> headers{};  ///< Their names are in lower case.
    std::string body{};

    int status() const { return std::stoi(first_line.substr(first_line.find(' '))); }
    /// The `error` of a refusal, after its status: "409 stale".
    std::string verdict() const;
};

/// The other end has gone, or was never there.
class Hangup : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Each header ends in CRLF.
std::string request_text(const std::string& method, const std::string& target, const std::string& body = "",
                         const std::string& headers = "");
std::string answer_text(int status, const std::string& body, const std::string& headers = "");

/// A read throws Hangup if the input ends first, and gives up after a minute of silence.
class Socket {
public:
    /// Any address in 127.0.0.0/8 is this machine's.
    static Socket to(int port, const std::string& from = "127.0.0.1");
    explicit Socket(int descriptor);
    Socket(Socket&& other) noexcept;
    Socket& operator=(Socket&& other) noexcept;
    ~Socket();

    int descriptor() const { return descriptor_; }
    void send(const std::string& bytes) const;
    std::string read_until(const std::string& ending);
    std::string read_to_end();
    Message read_head();
    /// Empty if it is the last.
    std::string read_chunk();
    Message read_message();

    Message ask(const std::string& request) {
        send(request);
        return read_message();
    }

private:
    bool read_more();
    std::string read(std::size_t count);

    int descriptor_;
    std::string unread_;
};

/// A server that takes one request on each connection, and sends what `reply` gives: nothing to hang.
class FakeServer {
public:
    using Reply = std::function<std::optional<std::string>(const Message& request)>;

    explicit FakeServer(Reply reply);
    FakeServer(const FakeServer&) = delete;
    FakeServer& operator=(const FakeServer&) = delete;
    ~FakeServer();

    int port() const { return port_; }
    std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }

private:
    Socket listener_;
    int port_ = 0;
    std::jthread thread_;
};

}  // namespace blackjack::test
