#include "tests/support/socket.hpp"

#include <utility>

#include <arpa/inet.h>
#include <blackjack/json.hpp>
#include <fmt/format.h>
#include <unistd.h>

namespace blackjack::test {
namespace {

sockaddr_in address_of(const std::string& host, int port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    inet_pton(AF_INET, host.c_str(), &address.sin_addr);
    return address;
}

Socket bound_to(const std::string& host, bool needs_port) {
    Socket made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const int port_comes_later = needs_port ? 0 : 1;
    setsockopt(made.descriptor(), IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &port_comes_later, sizeof(int));
    const sockaddr_in own = address_of(host, 0);
    if (bind(made.descriptor(), reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0)
        throw std::runtime_error("cannot have a socket at " + host);
    return made;
}

}  // namespace

std::string Message::verdict() const { return fmt::format("{} {}", status(), json_string(body, "error").value_or("")); }

std::string request_text(const std::string& method, const std::string& target, const std::string& body,
                         const std::string& headers) {
    return fmt::format("{} {} HTTP/1.1\r\nHost: table\r\nContent-Length: {}\r\n{}\r\n{}", method, target, body.size(),
                       headers, body);
}

std::string answer_text(int status, const std::string& body, const std::string& headers) {
    return fmt::format("HTTP/1.1 {} \r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", status, body.size(),
                       headers, body);
}

Socket Socket::to(int port, const std::string& from) {
    Socket made = bound_to(from, false);
    const sockaddr_in other = address_of("127.0.0.1", port);
    if (connect(made.descriptor(), reinterpret_cast<const sockaddr*>(&other), sizeof other) != 0)
        throw Hangup(fmt::format("nobody listens on port {}", port));
    const timeval patience{60, 0};
    setsockopt(made.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return made;
}

Socket::Socket(int descriptor) : descriptor_(descriptor) {}
Socket::Socket(Socket&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), unread_(std::move(other.unread_)) {}

Socket& Socket::operator=(Socket&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(unread_, other.unread_);
    return *this;
}

Socket::~Socket() {
    if (descriptor_ >= 0) close(descriptor_);
}

void Socket::send(const std::string& bytes) const {
    if (::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes))
        throw Hangup("the other end takes no more");
}

bool Socket::read_more() {
    std::array<char, 8192> buffer{};
    const ssize_t count = recv(descriptor_, buffer.data(), buffer.size(), 0);
    if (count < 0 && errno == EAGAIN) throw std::runtime_error("the other end fell silent after: " + unread_);
    if (count > 0) unread_.append(buffer.data(), static_cast<std::size_t>(count));
    return count > 0;
}

std::string Socket::read(std::size_t count) {
    while (unread_.size() < count) {
        if (!read_more()) throw Hangup("the input ended after: " + unread_);
    }
    std::string bytes = unread_.substr(0, count);
    unread_.erase(0, count);
    return bytes;
}

std::string Socket::read_until(const std::string& ending) {
    while (unread_.find(ending) == std::string::npos) {
        if (!read_more()) throw Hangup("the input ended after: " + unread_);
    }
    return read(unread_.find(ending) + ending.size());
}

std::string Socket::read_to_end() {
    while (read_more()) {
    }
    return std::exchange(unread_, "");
}

Message Socket::read_head() {
    Message message{std::string(trim(read_until("\r\n")))};
    for (std::string line; (line = read_until("\r\n")) != "\r\n";)
        message.headers[lower_case(line.substr(0, line.find(':')))] = trim(line.substr(line.find(':') + 1));
    return message;
}

std::string Socket::read_chunk() {
    std::string chunk = read(std::stoul(read_until("\r\n"), nullptr, 16));
    read(2);
    return chunk;
}

Message Socket::read_message() {
    Message message = read_head();
    if (message.headers.contains("content-length")) {
        message.body = read(std::stoul(message.headers.at("content-length")));
    } else if (message.headers.contains("transfer-encoding")) {
        for (std::string chunk; !(chunk = read_chunk()).empty();) message.body += chunk;
    } else if (message.first_line.starts_with("HTTP") && message.status() == 200) {
        message.body = read_to_end();
    }
    return message;
}

FakeServer::FakeServer(Reply reply) : listener_(bound_to("127.0.0.1", true)) {
    sockaddr_in own{};
    socklen_t size = sizeof own;
    if (listen(listener_.descriptor(), 16) != 0 ||
        getsockname(listener_.descriptor(), reinterpret_cast<sockaddr*>(&own), &size) != 0)
        throw std::runtime_error("cannot listen");
    port_ = ntohs(own.sin_port);
    thread_ = std::jthread([this, reply = std::move(reply)] {
        std::vector<Socket> left_hanging;
        for (int taken = 0; (taken = accept4(listener_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            Socket client(taken);
            try {
                const auto bytes = reply(client.read_message());
                if (bytes) client.send(*bytes);
                if (!bytes) left_hanging.push_back(std::move(client));
            } catch (const Hangup&) {
                continue;
            }
        }
    });
}

FakeServer::~FakeServer() { shutdown(listener_.descriptor(), SHUT_RDWR); }

}  // namespace blackjack::test
