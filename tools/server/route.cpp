#include "server/route.hpp"

#include <blackjack/error.hpp>
#include <fmt/format.h>

namespace blackjack::server {
namespace {

Seq seq_in(std::string_view what, std::string_view text) {
    const std::int64_t seq = parse_integer(text).value_or(-1);
    if (seq < 0) throw Error(fmt::format("{} cannot be {}: give an event's seq, or 0", what, quote(text)));
    return seq;
}

}  // namespace

Destination destination_of(const Request& request) {
    if (request.method == "OPTIONS") return {Route::options};
    std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
    if (request.method == "POST") {
        if (path == "/api/games") return {Route::games};
        if (take_prefix(path, "/api/games/") && take_suffix(path, "/moves"))
            return {Route::moves, from_hex<Salt>(path)};
    } else if (request.method == "GET" || request.method == "HEAD") {
        if (path == "/") return {Route::page};
        if (path == "/api/house") return {Route::house};
        if (path == "/api/edges") return {Route::edges};
        if (path == "/healthz") return {Route::healthz};
        if (path == "/metrics") return {Route::metrics};
        if (take_prefix(path, "/api/games/") && take_suffix(path, "/log")) return {Route::log, from_hex<Salt>(path)};
    }
    return {};
}

Seq log_wanted_after(const Request& request) {
    // A browser comes back to the URL that it began with, and says in the header how far it has come since.
    if (!request.last_event_id.empty()) return seq_in("Last-Event-ID", request.last_event_id);
    for (std::string_view part : split(request.target, "?&")) {
        if (take_prefix(part, "after=")) return seq_in("'after'", part);
    }
    return 0;
}

}  // namespace blackjack::server
