// What a request asks for, from its method and target.
#pragma once

#include "server/http/exchange.hpp"

namespace blackjack::server {

enum class Route : std::uint8_t { page, house, edges, games, moves, log, healthz, metrics, options, other };

struct Destination {
    Route route = Route::other;
    std::optional<Salt> game{};  ///< If the path names one in the right form.
};

Destination destination_of(const Request& request);

/// The event after which a log is wanted. Throws Error if that is no number.
Seq log_wanted_after(const Request& request);

}  // namespace blackjack::server

template <>
struct blackjack::Names<blackjack::server::Route> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"page", "house", "edges", "games", "moves", "log", "healthz", "metrics", "options", "other"});
};
