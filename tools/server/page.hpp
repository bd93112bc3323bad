// The table's page, and the one thing that it needs beyond what any player's program does.
#pragma once

#include "server/http/exchange.hpp"

namespace blackjack::server {

Response page_for(const Request& request);

/// Each table's house edge. One takes up to a second, so they are worked out aside, when they are first asked for.
class Edges {
public:
    Edges(Loop& loop, std::vector<TableOffer> tables) : tables_(std::move(tables)), helper_(loop) {}
    Edges(const Edges&) = delete;
    Edges& operator=(const Edges&) = delete;
    ~Edges() { stop_.request_stop(); }

    void give(const Asker& asker);

private:
    std::string json();

    std::vector<TableOffer> tables_;
    std::string json_;  ///< The helper's alone.
    std::stop_source stop_;
    Helper helper_;
};

}  // namespace blackjack::server
