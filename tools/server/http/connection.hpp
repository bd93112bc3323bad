// One client's connection, for the listener alone.
#pragma once

#include <set>

#include "server/http/asio.hpp"
#include "server/http/listener.hpp"

namespace blackjack::server {

class OpenConnection : public Exchange {
public:
    /// Closes it as soon as it has no request in hand.
    virtual void wind_up() = 0;
};

/// What all connections share. They may outlive the listener.
struct Site {
    Loop& loop;
    HttpOptions options;
    HttpHandlers handlers{};
    std::set<OpenConnection*> open{};
    bool is_closing = false;
    Job when_none_is_open{};
};

Client client_at(const asio::ip::address& address);

/// Each lasts for as long as there is something to do, and keeps its place until then.
void serve(std::shared_ptr<Site> site, Tcp::socket socket, Client peer, Places::Place place);
void turn_away(std::shared_ptr<Site> site, Tcp::socket socket, Client peer, Places::Place place);

}  // namespace blackjack::server
