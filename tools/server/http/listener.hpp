// HTTP on one port.
#pragma once

#include "server/http/exchange.hpp"

namespace blackjack::server {

struct HttpOptions {
    std::string listen = "127.0.0.1:8021";
    std::string address_header{};  ///< In which a proxy names the client. Without one, no header is believed.
    std::size_t connections = 20'000;
    /// For a request to arrive once it has begun, and for each piece of an answer to be taken.
    std::chrono::seconds timeout{10};
};

struct HttpHandlers {
    std::function<void(const Asker&)> on_request;
    /// For every answer as it begins, also those that `on_request` never heard of.
    std::function<void(const Request&, unsigned status, Clock::duration taken)> on_answer;
    std::function<void(std::string_view)> on_warning;
};

class Listener {
public:
    /// Throws Error if it cannot have the port. It raises the process's limit on open files as far as it may.
    Listener(Loop& loop, const HttpOptions& options);
    ~Listener();

    std::string url() const;
    /// They are fewer than were asked for if that limit is low.
    const Places& connections() const;

    void open(HttpHandlers handlers);
    /// Takes no more requests, and ends the answers that have no end. Calls back when the rest have been given.
    void close(Job then);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace blackjack::server
