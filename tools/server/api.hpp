// The server's answers: schemas/openapi.json describes them.
#pragma once

#include "server/dealer.hpp"
#include "server/http/listener.hpp"
#include "server/metrics.hpp"
#include "server/page.hpp"
#include "server/per_minute.hpp"

namespace blackjack::server {

struct ApiOptions {
    std::vector<TableOffer> tables{};
    std::int64_t new_games_per_minute = 60;
    bool public_metrics = false;
    DealerOptions dealing{};
};

class Api {
public:
    Api(Loop& loop, Journal& journal, Store& store, const Places& connections, const HouseKey& key,
        const ApiOptions& options);

    HttpHandlers handlers();

private:
    /// Throws Error if the request is not as it must be.
    void handle(const Asker& asker);
    void start_game(const Asker& asker);
    void move(const Asker& asker, const std::optional<Salt>& id);
    void give_log(const Asker& asker, const std::optional<Salt>& id);
    std::string metrics() const;

    Journal& journal_;
    Store& store_;
    const Places& connections_;
    HouseOffer offer_;
    std::int64_t new_games_per_minute_;
    bool public_metrics_;
    PerMinute new_games_;
    PerMinute moves_;
    AnswerCounts answers_;
    Edges edges_;
    Feeds feeds_;
    Dealer dealer_;
};

}  // namespace blackjack::server
